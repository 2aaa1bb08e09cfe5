#include "engine/counting/counter/members.hpp"

#include <algorithm>

namespace aggcheck {
namespace {

std::vector<Term> constants_of(const FormulaGraph& graph, Node formula) {
  std::vector<Term> constants = graph.gate(formula).free;
  std::erase_if(constants, [](Term term) { return term.kind != Term::Kind::constant; });
  return constants;
}

/// The one member, outside the grounded populations, that a ground factor speaks of in every atom.
std::optional<Term> owner_of(const Factor& factor, const std::set<DomainId>& grounded,
                             const FormulaGraph& graph) {
  std::vector<Term> members = constants_of(graph, factor.formula);
  std::erase_if(members, [&](Term member) { return grounded.contains(member.domain); });
  if (!factor.variables.empty() || members.size() != 1) {
    return std::nullopt;
  }
  const auto is_own = [&](Node part) {
    return graph.gate(part).kind != Gate::Kind::at_least && graph.mentions(part, members[0]);
  };
  return std::ranges::all_of(graph.parts(factor.formula), is_own) ? std::optional(members[0])
                                                                  : std::nullopt;
}

Term first_individual(DomainId domain) {
  return {Term::Kind::individual, domain, 0};
}

class Renaming {
 public:
  Renaming(std::size_t domains, FormulaGraph& graph, Budget& budget)
      : populations_(domains), graph_(graph), budget_(budget) {}

  Term next_member(DomainId domain) {
    budget_.spend(4);
    std::vector<std::string>& named = populations_[domain].named;
    named.push_back("M" + std::to_string(named.size()));
    return {Term::Kind::constant, domain, static_cast<std::uint32_t>(named.size() - 1)};
  }

  void keep(Term member) { images_.emplace(member, next_member(member.domain)); }
  [[nodiscard]] bool is_kept(Term member) const { return images_.contains(member); }

  /// A member that is not kept becomes the first individual.
  Factor of(Factor factor) {
    const std::vector<Term> from = constants_of(graph_, factor.formula);
    std::vector<Term> to = from;
    for (Term& member : to) {
      member = is_kept(member) ? images_.at(member) : first_individual(member.domain);
    }
    if (from != to) {
      factor.formula = graph_.substitute(factor.formula, from, to, budget_);
    }
    return factor;
  }

  std::vector<Population> populations(const Sizes& sizes, const std::set<DomainId>& grounded) {
    for (DomainId domain = 0; domain < populations_.size(); ++domain) {
      Population& population = populations_[domain];
      population.name = "d" + std::to_string(domain);
      while (grounded.contains(domain) && population.named.size() < sizes[domain]) {
        static_cast<void>(next_member(domain));
      }
      if (population.named.size() == sizes[domain]) {
        population.extent = Population::Extent::closed;
      }
    }
    return populations_;
  }

 private:
  std::vector<Population> populations_;
  std::map<Term, Term> images_;
  FormulaGraph& graph_;
  Budget& budget_;
};

std::vector<Factor> evidence_on(Term member, const EvidenceGroup& group, FormulaGraph& graph) {
  std::vector<Factor> literals;
  literals.reserve(group.literals.size());
  for (const auto& [predicate, value] : group.literals) {
    literals.push_back({.formula = graph.atom(predicate, {member}).negated_if(!value)});
  }
  return literals;
}

}  // namespace

NamedPart with_needed_names(const CountedPart& part, const Sizes& sizes,
                            const std::set<DomainId>& grounded, bool forgets_names,
                            FormulaGraph& graph, Budget& budget) {
  std::vector<std::optional<Term>> owners;
  std::set<Term> needed;
  for (const Factor& factor : part.factors) {
    budget.spend(10);
    owners.push_back(forgets_names ? owner_of(factor, grounded, graph) : std::nullopt);
    for (const Term member : constants_of(graph, factor.formula)) {
      if (member != owners.back()) {
        needed.insert(member);
      }
    }
  }
  Renaming renaming(sizes.size(), graph, budget);
  for (const Term member : needed) {
    renaming.keep(member);
  }
  NamedPart named;
  std::map<Term, std::vector<Factor>> own;
  for (std::size_t position = 0; position < part.factors.size(); ++position) {
    const std::optional<Term>& owner = owners[position];
    (owner && !renaming.is_kept(*owner) ? own[*owner] : named.factors)
        .push_back(renaming.of(part.factors[position]));
  }
  for (auto& [member, factors] : own) {
    named.cohorts.push_back({first_individual(member.domain), 1, std::move(factors)});
  }
  for (const EvidenceGroup& group : part.groups) {
    if (!grounded.contains(group.domain)) {
      const Term individual = first_individual(group.domain);
      named.cohorts.push_back({individual, group.size, evidence_on(individual, group, graph)});
      continue;
    }
    for (std::uint64_t member = 0; member < group.size; ++member) {
      const auto literals = evidence_on(renaming.next_member(group.domain), group, graph);
      named.factors.insert(named.factors.end(), literals.begin(), literals.end());
    }
  }
  named.populations = renaming.populations(sizes, grounded);
  return named;
}

}  // namespace aggcheck
