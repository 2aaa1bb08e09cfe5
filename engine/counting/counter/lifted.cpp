#include "engine/counting/counter/lifted.hpp"

#include <cln/integer.h>

#include <algorithm>
#include <unordered_map>

#include "engine/algebra/disjoint_sets.hpp"

namespace aggcheck {
namespace {

/// Adds up the weights of soft factors that are otherwise equal, and drops repeated hard ones.
LiftedFactors merged_factors(LiftedFactors factors) {
  std::ranges::sort(factors);
  LiftedFactors merged;
  for (LiftedFactor& factor : factors) {
    const auto place = [](const LiftedFactor& of) {
      return std::tie(of.formula, of.variables, of.kind, of.cohort);
    };
    if (merged.empty() || place(merged.back()) != place(factor) ||
        factor.kind == LiftedFactor::Kind::alternating) {
      merged.push_back(std::move(factor));
    } else {
      merged.back().weight = merged.back().weight + factor.weight;
    }
  }
  std::erase_if(merged, [](const LiftedFactor& factor) {
    return factor.kind == LiftedFactor::Kind::soft && factor.weight == Real();
  });
  return merged;
}

}  // namespace

std::vector<std::vector<std::size_t>> linked_classes(
    const std::vector<std::vector<std::uint32_t>>& keys) {
  DisjointSets linked(keys.size());
  std::unordered_map<std::uint32_t, std::size_t> holders;
  for (std::size_t item = 0; item < keys.size(); ++item) {
    for (const std::uint32_t key : keys[item]) {
      const std::size_t first = linked.leader_of(holders.try_emplace(key, item).first->second);
      const std::size_t second = linked.leader_of(item);
      linked.join(std::min(first, second), std::max(first, second));
    }
  }
  return linked.classes();
}

LiftedFactors common_factors(const LiftedFactors& factors) {
  LiftedFactors common = factors;
  std::erase_if(common, [](const LiftedFactor& factor) { return factor.cohort != 0; });
  return common;
}

std::vector<Cohort> cohorts_of(const LiftedProblem& problem, DomainId sort) {
  std::map<std::size_t, Cohort> numbered;
  for (LiftedFactor factor : problem.factors) {
    if (factor.cohort != 0 && factor.variables[0].domain == sort) {
      Cohort& cohort = numbered[std::exchange(factor.cohort, 0)];
      cohort.size = std::exchange(factor.members, 0);
      cohort.factors.push_back(std::move(factor));
    }
  }
  std::map<LiftedFactors, std::uint64_t> sizes;
  std::uint64_t others = problem.sizes.at(sort);
  for (const auto& [number, cohort] : numbered) {
    sizes[cohort.factors] += cohort.size;
    others -= cohort.size;
  }
  std::vector<Cohort> cohorts;
  if (others > 0) {
    cohorts.push_back({.size = others});
  }
  for (const auto& [factors, size] : sizes) {
    cohorts.push_back({size, factors});
  }
  return cohorts;
}

LiftedProblem over_sizes(LiftedFactors factors, const SortSizes& sizes) {
  LiftedProblem problem{.factors = std::move(factors)};
  for (const LiftedFactor& factor : problem.factors) {
    for (const Term variable : factor.variables) {
      problem.sizes.emplace(variable.domain, sizes.at(variable.domain));
    }
  }
  return problem;
}

std::vector<Node> Rewriter::atoms_of(Node formula) const {
  if (graph_.gate(formula).kind == Gate::Kind::atom) {
    return {formula.positive()};
  }
  std::vector<Node> atoms = graph_.parts(formula);
  budget_.spend(2 * atoms.size());
  std::erase_if(atoms, [&](Node part) { return graph_.gate(part).kind != Gate::Kind::atom; });
  return atoms;
}

std::vector<Term> Rewriter::variables_of(Node atom) const {
  std::vector<Term> variables;
  for (const Term term : graph_.gate(atom).terms) {
    if (term.kind != Term::Kind::constant && std::ranges::count(variables, term) == 0) {
      variables.push_back(term);
    }
  }
  return variables;
}

Node Rewriter::family_of(Node atom) const {
  const std::vector<Term> variables = variables_of(atom);
  if (variables.empty()) {
    return atom.positive();
  }
  budget_.spend(2);
  std::vector<Term> terms = graph_.gate(atom).terms;
  for (Term& term : terms) {
    if (term.kind != Term::Kind::constant) {
      term.index =
          static_cast<std::uint32_t>(std::ranges::find(variables, term) - variables.begin());
    }
  }
  return graph_.atom(graph_.gate(atom).predicate, std::move(terms));
}

Node Rewriter::with_atoms(Node formula, const std::function<Node(Node)>& image) const {
  std::unordered_map<std::uint32_t, Node> done;
  const std::function<Node(Node)> visit = [&](Node part) {
    const Gate& gate = graph_.gate(part);
    if (gate.kind == Gate::Kind::atom) {
      return image(part.positive()).negated_if(part.negated());
    }
    auto entry = done.find(part.gate());
    if (entry == done.end()) {
      budget_.spend(3 + gate.operands.size());
      entry = done.emplace(part.gate(), graph_.rebuild(gate, visit)).first;
    }
    return entry->second.negated_if(part.negated());
  };
  return visit(formula);
}

void Rewriter::add_trimmed(LiftedFactor factor, const SortSizes& sizes,
                           LiftedFactors& trimmed) const {
  using Kind = LiftedFactor::Kind;
  budget_.spend(8);
  const Gate& gate = graph_.gate(factor.formula);
  if (factor.formula == Node::truth(factor.kind != Kind::soft)) {
    return;
  }
  if (factor.kind == Kind::hard && gate.kind == Gate::Kind::conjunction &&
      !factor.formula.negated()) {
    for (const Node operand : gate.operands) {
      factor.formula = operand;
      add_trimmed(factor, sizes, trimmed);
    }
    return;
  }
  // The variables that the formula has take their individuals first.
  std::vector<Term> variables = std::exchange(factor.variables, {});
  std::ranges::sort(variables);
  std::stable_partition(variables.begin(), variables.end(),
                        [&](Term variable) { return graph_.mentions(factor.formula, variable); });
  std::map<DomainId, std::uint32_t> taken;
  Integer copies = 1;
  for (const Term variable : variables) {
    const std::uint64_t size = factor.cohort != 0 ? factor.members : sizes.at(variable.domain);
    const std::uint32_t place = taken[variable.domain]++;
    if (place >= size) {
      return;
    }
    if (graph_.mentions(factor.formula, variable)) {
      factor.variables.push_back({Term::Kind::individual, variable.domain, place});
    } else {
      copies = copies * Integer(size - place);
    }
  }
  if (factor.kind == Kind::alternating && cln::evenp(copies)) {
    return;
  }
  variables.resize(factor.variables.size());
  if (variables != factor.variables) {
    factor.formula = graph_.substitute(factor.formula, variables, factor.variables, budget_);
  }
  if (variables.empty()) {
    factor.cohort = 0;
    factor.members = 0;
  }
  factor.weight = factor.weight * Real(copies);
  trimmed.push_back(std::move(factor));
}

bool Rewriter::put_in_literals(LiftedFactors& factors) const {
  std::map<Node, const LiftedFactor*> literals;
  for (const LiftedFactor& factor : factors) {
    if (factor.kind == LiftedFactor::Kind::hard && factor.cohort == 0 &&
        graph_.gate(factor.formula).kind == Gate::Kind::atom) {
      literals.emplace(family_of(factor.formula), &factor);
    }
  }
  if (literals.empty()) {
    return false;
  }
  bool has_changed = false;
  for (LiftedFactor& factor : factors) {
    const Node simpler = with_atoms(factor.formula, [&](Node atom) {
      const auto literal = literals.find(family_of(atom));
      const bool is_settled = literal != literals.end() && literal->second != &factor;
      return is_settled ? Node::truth(!literal->second->formula.negated()) : atom;
    });
    has_changed = has_changed || simpler != factor.formula;
    factor.formula = simpler;
  }
  return has_changed;
}

LiftedFactors Rewriter::simplified(const LiftedProblem& problem) const {
  // Longer chains of consequences are left to the propositional rule.
  constexpr int most_rounds = 4;
  LiftedFactors factors = problem.factors;
  for (int round = 0;; ++round) {
    LiftedFactors trimmed;
    for (LiftedFactor& factor : factors) {
      add_trimmed(std::move(factor), problem.sizes, trimmed);
    }
    factors = merged_factors(std::move(trimmed));
    if (round == most_rounds || !put_in_literals(factors)) {
      return factors;
    }
  }
}

std::vector<LiftedFactors> Rewriter::parts(const LiftedFactors& factors,
                                           std::size_t least_variables) const {
  std::vector<std::vector<std::uint32_t>> families(factors.size());
  for (std::size_t position = 0; position < factors.size(); ++position) {
    for (const Node atom : atoms_of(factors[position].formula)) {
      if (variables_of(atom).size() >= least_variables) {
        families[position].push_back(family_of(atom).gate());
      }
    }
  }
  std::vector<LiftedFactors> found;
  for (const std::vector<std::size_t>& positions : linked_classes(families)) {
    std::ranges::transform(positions, std::back_inserter(found.emplace_back()),
                           [&](std::size_t position) { return factors[position]; });
  }
  return found;
}

// The choice for one factor fixes the place in each of its families, and so the choice for every
// factor that has one of them.
std::optional<std::vector<Term>> Rewriter::index_of(const LiftedFactors& factors,
                                                    Node ignored) const {
  struct Occurrence {
    std::size_t factor = 0;
    Node family;
    std::vector<Term> variables;
  };
  std::vector<std::vector<Occurrence>> by_factor(factors.size());
  std::map<Node, std::vector<Occurrence>> by_family;
  for (std::size_t factor = 0; factor < factors.size(); ++factor) {
    for (const Node atom : atoms_of(factors[factor].formula)) {
      if (const Node family = family_of(atom); family != ignored) {
        by_factor[factor].push_back({factor, family, variables_of(atom)});
        by_family[family].push_back(by_factor[factor].back());
      }
    }
  }
  const auto spread = [&](std::size_t start, Term choice) -> std::optional<std::vector<Term>> {
    std::map<std::size_t, Term> chosen{{start, choice}};
    std::map<Node, std::size_t> places;
    for (std::vector<std::size_t> waiting{start}; !waiting.empty();) {
      const std::size_t factor = waiting.back();
      waiting.pop_back();
      for (const Occurrence& own : by_factor[factor]) {
        const auto place = static_cast<std::size_t>(
            std::ranges::find(own.variables, chosen.at(factor)) - own.variables.begin());
        const auto [known, is_new] = places.try_emplace(own.family, place);
        if (place == own.variables.size() || known->second != place) {
          return std::nullopt;
        }
        for (std::size_t next = 0; is_new && next < by_family[own.family].size(); ++next) {
          const Occurrence& other = by_family[own.family][next];
          if (chosen.try_emplace(other.factor, other.variables[place]).second) {
            waiting.push_back(other.factor);
          }
        }
      }
    }
    std::vector<Term> index(factors.size());
    for (const auto& [factor, variable] : chosen) {
      index[factor] = variable;
    }
    return index;
  };
  const auto widest = std::ranges::max_element(
      factors, {}, [](const LiftedFactor& factor) { return factor.variables.size(); });
  for (const Term choice : widest->variables) {
    if (auto index = spread(static_cast<std::size_t>(widest - factors.begin()), choice)) {
      return index;
    }
  }
  return std::nullopt;
}

Term Rewriter::new_member(const LiftedFactors& factors, DomainId sort) const {
  Term member{Term::Kind::constant, sort, 0};
  for (const LiftedFactor& factor : factors) {
    for (const Term term : graph_.gate(factor.formula).free) {
      if (term.kind == Term::Kind::constant) {
        member.index = std::max(member.index, term.index + 1);
      }
    }
  }
  return member;
}

LiftedFactor Rewriter::at_member(LiftedFactor factor, Term variable, Term member) const {
  factor.formula = graph_.substitute(factor.formula, {variable}, {member}, budget_);
  std::erase(factor.variables, variable);
  return factor;
}

LiftedFactors Rewriter::divided(const LiftedFactors& factors, DomainId sort,
                                const std::vector<DomainId>& pieces) const {
  LiftedFactors all;
  for (const LiftedFactor& factor : factors) {
    LiftedFactor copy = factor;
    const std::function<void(std::size_t)> choose = [&](std::size_t place) {
      if (place == factor.variables.size()) {
        budget_.spend(20);
        copy.formula = graph_.substitute(factor.formula, factor.variables, copy.variables, budget_);
        all.push_back(copy);
      } else if (factor.variables[place].domain != sort) {
        choose(place + 1);
      } else {
        for (const DomainId piece : pieces) {
          copy.variables[place].domain = piece;
          choose(place + 1);
        }
      }
    };
    choose(0);
  }
  return all;
}

}  // namespace aggcheck
