// If in each factor all summed atoms have one free variable as their index, the factors are a
// product over its values, and no two copies share a summed atom. One copy then gives the child's
// conditional. In that copy, what is said about the index or about a constant becomes a predicate
// of its own: Friends(x,y) a property of y, and Smokes(x) a proposition. This forgets that
// Smokes(x) is one of the atoms Smokes(y), which is harmless for parents, as each real world still
// gives all the new atoms values. In return the counts are of all individuals, with none set apart.
#include "engine/verdicts/describing/instance.hpp"

#include <algorithm>

namespace aggcheck::describing {
namespace {

constexpr std::uint32_t first_argument = 1U << 24U;
constexpr std::uint32_t first_parameter = 2U << 24U;
constexpr std::uint32_t counted_index = 3U << 24U;
constexpr std::uint64_t steps_per_gate = 40;

/// A factor of the family, with its summed atoms.
struct Member {
  Factor factor;
  std::vector<const Gate*> summed;
};

Member member_of(Factor factor, const FormulaGraph& graph, const Family& family, Budget& budget) {
  Member member{.factor = std::move(factor)};
  for (const Node part : graph.parts(member.factor.formula)) {
    budget.spend(steps_per_gate);
    const Gate& gate = graph.gate(part);
    if (gate.kind == Gate::Kind::atom && family.summed.contains(gate.predicate)) {
      member.summed.push_back(&gate);
    }
  }
  return member;
}

using Places = std::map<PredicateId, std::size_t>;

/// Whether the variable is free, and stands once in each summed atom, at its predicate's place.
bool indexes(Term variable, const Member& member, Places& places) {
  const auto fits = [&](const Gate* atom) {
    const auto place =
        static_cast<std::size_t>(std::ranges::find(atom->terms, variable) - atom->terms.begin());
    return std::ranges::count(atom->terms, variable) == 1 &&
           places.try_emplace(atom->predicate, place).first->second == place;
  };
  return std::ranges::count(member.factor.variables, variable) > 0 &&
         std::ranges::all_of(member.summed, fits);
}

/// The index of each member that summed predicates link to the child, if the place has one.
std::optional<std::map<std::size_t, Term>> index_at(const std::vector<Member>& members,
                                                    Places places, Budget& budget) {
  std::map<std::size_t, Term> chosen;
  const auto has_place = [&](const Gate* atom) { return places.contains(atom->predicate); };
  for (std::size_t known = 0; known < places.size();) {
    known = places.size();
    for (std::size_t position = 0; position < members.size(); ++position) {
      const Member& member = members[position];
      budget.spend(1 + member.summed.size());
      const auto atom = std::ranges::find_if(member.summed, has_place);
      if (atom == member.summed.end()) {
        continue;
      }
      chosen[position] = (*atom)->terms[places.at((*atom)->predicate)];
      if (!indexes(chosen[position], member, places)) {
        return std::nullopt;
      }
    }
  }
  return chosen;
}

/// Copies formulas of `Instance::graph` into the instance's problem, and adds their predicates.
class Lifter {
 public:
  /// The `kept` populations have their named members in the problem.
  Lifter(const Vocabulary& whole, const Family& family, std::set<DomainId> kept, Instance& instance,
         Budget& budget)
      : whole_(whole),
        family_(family),
        kept_(std::move(kept)),
        instance_(instance),
        from_(instance.graph),
        budget_(budget) {
    instance.problem.graph = to_;
    for (DomainId domain = 0; domain < whole.populations.size(); ++domain) {
      const Population& population = whole.populations[domain];
      Population copy{.name = population.name, .extent = population.extent};
      if (kept_.contains(domain)) {
        copy.named = population.named;
      }
      budget.spend(4 + copy.named.size());
      instance.problem.vocabulary.populations.push_back(std::move(copy));
    }
  }

  Node lift(Node node) {
    auto entry = lifted_.find(node.gate());
    if (entry == lifted_.end()) {
      entry = lifted_.emplace(node.gate(), lift_gate(node.positive())).first;
    }
    return entry->second.negated_if(node.negated());
  }

 private:
  [[nodiscard]] bool stays(Term term) const {
    return term.kind == Term::Kind::constant ? kept_.contains(term.domain)
                                             : term.index < first_argument;
  }

  [[nodiscard]] std::ptrdiff_t individuals_in(const Gate& gate) const {
    return std::ranges::count_if(gate.free, [&](Term term) {
      return term.kind == Term::Kind::variable && stays(term) &&
             whole_.populations[term.domain].extent == Population::Extent::open;
    });
  }

  /// Whether a quantified formula is a property of a parent that relates it to other individuals.
  [[nodiscard]] bool is_opaque(Node node) {
    bool relates = false;
    for (const Node part : from_.parts(node)) {
      budget_.spend(4);
      const Gate& gate = from_.gate(part);
      if (gate.kind == Gate::Kind::atom && family_.summed.contains(gate.predicate)) {
        return false;
      }
      relates = relates || (gate.kind == Gate::Kind::atom && individuals_in(gate) > 1);
    }
    return relates && individuals_in(from_.gate(node)) == 1;
  }

  /// An atom, an equality or an opaque formula, as an atom over the terms that stay.
  Node as_atom(Node node) {
    const Gate& gate = from_.gate(node);
    const bool quantified = gate.kind == Gate::Kind::at_least;
    std::vector<Term> pattern = quantified ? gate.free : gate.terms;
    std::vector<Term> arguments;
    Instance::Meaning meaning;
    Relation relation;
    for (Term& term : pattern) {
      if (stays(term) && !(quantified && term.kind == Term::Kind::constant)) {
        const auto index = static_cast<std::uint32_t>(first_parameter + arguments.size());
        arguments.push_back(term);
        term = {Term::Kind::variable, term.domain, index};
        meaning.parameters.push_back(term);
        relation.domains.push_back(term.domain);
      }
    }
    if (gate.kind == Gate::Kind::atom) {
      meaning.formula = from_.atom(gate.predicate, pattern);
      relation.name = whole_.relations[gate.predicate].name;
      relation.role = family_.summed.contains(gate.predicate) ? Role::summed : Role::varied;
    } else {
      meaning.formula = quantified ? from_.substitute(node, arguments, meaning.parameters, budget_)
                                   : from_.equality(pattern[0], pattern[1]);
    }
    const auto [entry, is_new] = predicates_.try_emplace(meaning.formula, predicates_.size());
    if (is_new) {
      instance_.problem.vocabulary.relations.push_back(std::move(relation));
      instance_.meanings.push_back(std::move(meaning));
    }
    return to_->atom(entry->second, arguments);
  }

  Node lift_gate(Node node) {
    const Gate& gate = from_.gate(node);
    budget_.spend(steps_per_gate);
    const bool loses_term =
        gate.kind == Gate::Kind::equality && !(stays(gate.terms[0]) && stays(gate.terms[1]));
    if (gate.kind == Gate::Kind::atom || loses_term ||
        (gate.kind == Gate::Kind::at_least && is_opaque(node))) {
      return as_atom(node);
    }
    return to_->rebuild(gate, [&](Node operand) { return lift(operand); });
  }

  const Vocabulary& whole_;
  const Family& family_;
  std::set<DomainId> kept_;
  Instance& instance_;
  FormulaGraph& from_;
  Budget& budget_;
  std::shared_ptr<FormulaGraph> to_ = std::make_shared<FormulaGraph>();
  std::map<Node, PredicateId> predicates_;
  std::unordered_map<std::uint32_t, Node> lifted_;
};

/// The populations whose names matter: lists of values, and those that summed atoms single out.
std::set<DomainId> populations_with_names(const Vocabulary& whole,
                                          const std::vector<Member>& members) {
  std::set<DomainId> domains;
  for (DomainId domain = 0; domain < whole.populations.size(); ++domain) {
    if (whole.populations[domain].extent != Population::Extent::open) {
      domains.insert(domain);
    }
  }
  for (const Member& member : members) {
    for (const Gate* atom : member.summed) {
      for (const Term term : atom->terms) {
        if (term.kind == Term::Kind::constant) {
          domains.insert(term.domain);
        }
      }
    }
  }
  return domains;
}

Term standing_for(const Instance& instance, Term term) {
  if (term.kind == Term::Kind::variable) {
    return counted_variable(term.domain);
  }
  return instance.generic.contains(term) ? instance.generic.at(term) : term;
}

}  // namespace

Term argument_variable(DomainId domain, std::size_t place) {
  return {Term::Kind::variable, domain, static_cast<std::uint32_t>(first_argument + place)};
}

Term counted_variable(DomainId domain) {
  return {Term::Kind::variable, domain, counted_index};
}

Instance instance_of(const Problem& whole, const Family& family, Budget& budget) {
  Instance instance;
  FormulaGraph& graph = instance.graph;
  std::vector<Member> members;
  members.reserve(family.factors.size());
  for (const std::size_t position : family.factors) {
    Factor factor = whole.factors[position];
    factor.formula = graph.copy(*whole.graph, factor.formula);
    members.push_back(member_of(std::move(factor), graph, family, budget));
  }
  const std::vector<DomainId>& domains = whole.vocabulary.relations[family.child].domains;
  std::set<DomainId> kept = populations_with_names(whole.vocabulary, members);
  std::vector<Term> arguments;
  for (std::size_t place = 0; place < domains.size(); ++place) {
    const auto index = index_at(members, {{family.child, place}}, budget);
    if (!index) {
      instance.tied.push_back(place);
      kept.insert(domains[place]);
      arguments.push_back({Term::Kind::variable, domains[place], 0});
      continue;
    }
    arguments.push_back(argument_variable(domains[place], place));
    // The other members share no summed predicate with the child, so they cancel.
    std::vector<Member> copies;
    for (const auto& [position, variable] : *index) {
      Factor factor = members[position].factor;
      factor.formula = graph.substitute(factor.formula, {variable}, {arguments.back()}, budget);
      std::erase(factor.variables, variable);
      copies.push_back(member_of(std::move(factor), graph, family, budget));
    }
    members = std::move(copies);
  }
  Lifter lifter(whole.vocabulary, family, std::move(kept), instance, budget);
  const Node child = lifter.lift(graph.atom(family.child, arguments));
  instance.child = instance.problem.graph->gate(child).predicate;
  instance.problem.observed = {instance.child};
  for (Member& member : members) {
    member.factor.formula = lifter.lift(member.factor.formula);
    instance.problem.factors.push_back(std::move(member.factor));
  }
  return instance;
}

// Only the addition of one_parent_problem observes its child. Soft formulas without the child
// cancel in its probability, but hard ones would rule out values of the parent.
std::optional<Instance> analysed_instance(const Outcome& outcome, PredicateId child) {
  if (!outcome.proof || !outcome.proof->analysis || !outcome.proof->closed.empty()) {
    return std::nullopt;
  }
  const Problem& problem = outcome.proof->problem;
  const auto is_harmless = [&](const Factor& factor) {
    return factor.weight ||
           std::ranges::binary_search(predicates_in(*problem.graph, factor.formula), child);
  };
  if (std::ranges::count(problem.observed, child) == 0 ||
      !std::ranges::all_of(problem.factors, is_harmless)) {
    return std::nullopt;
  }
  Instance instance{.problem = {.vocabulary = problem.vocabulary},
                    .child = child,
                    .analysis = outcome.proof->analysis};
  const std::vector<Relation>& relations = problem.vocabulary.relations;
  for (PredicateId predicate = 0; predicate < relations.size(); ++predicate) {
    std::vector<Term> parameters;
    for (const DomainId domain : relations[predicate].domains) {
      const auto index = static_cast<std::uint32_t>(first_parameter + parameters.size());
      parameters.push_back({Term::Kind::variable, domain, index});
    }
    instance.meanings.push_back({instance.graph.atom(predicate, parameters), parameters});
  }
  return instance;
}

void name_arguments(Instance& instance, const Relation& child) {
  Vocabulary& vocabulary = instance.problem.vocabulary;
  for (const std::size_t place : instance.tied) {
    const DomainId domain = child.domains[place];
    if (vocabulary.populations[domain].extent == Population::Extent::open) {
      instance.generic.emplace(name_new_member(vocabulary, domain),
                               argument_variable(domain, place));
    }
  }
}

Node meaning_of(Instance& instance, const Feature& feature, Budget& budget) {
  const Instance::Meaning& meaning = instance.meanings[feature.predicate];
  std::vector<Term> arguments;
  arguments.reserve(feature.arguments.size());
  for (const Term term : feature.arguments) {
    arguments.push_back(standing_for(instance, term));
  }
  return instance.graph.substitute(meaning.formula, meaning.parameters, arguments, budget);
}

Node is_unnamed(Instance& instance, DomainId domain) {
  const std::size_t named = instance.problem.vocabulary.populations[domain].named.size();
  std::vector<Node> inequalities;
  inequalities.reserve(named);
  for (std::uint32_t member = 0; member < named; ++member) {
    const Term other = standing_for(instance, {Term::Kind::constant, domain, member});
    inequalities.push_back(!instance.graph.equality(counted_variable(domain), other));
  }
  return instance.graph.conjunction(inequalities);
}

}  // namespace aggcheck::describing
