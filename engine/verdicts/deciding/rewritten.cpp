// Whether a rule applies is for the checker's own side conditions to say.
#include "engine/verdicts/deciding/rewritten.hpp"

#include <algorithm>
#include <set>

#include "engine/counting/counter/elimination_order.hpp"
#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/predicate_graph.hpp"
#include "engine/verdicts/deciding/prover.hpp"
#include "engine/verdicts/deciding/strategy.hpp"
#include "formulas/logic/leaves.hpp"
#include "formulas/logic/value_codes.hpp"
#include "proofs/format/rejection.hpp"
#include "proofs/kernel/rewritings.hpp"

namespace aggcheck {
namespace {

/// Tables and canonical forms are exponential in the length of a formula.
constexpr std::uint64_t steps_per_rewriting = 3'000'000;
/// The pipeline takes fewer values or names in its stride.
constexpr std::size_t fewest_worth_rewriting = 3;

template <class Rewrite>
std::optional<Problem> premise_unless_rejected(const Rewrite& rewrite, Budget& budget) {
  try {
    Budget share = budget.share(steps_per_rewriting);
    return rewrite(share);
  } catch (const proofs::Rejection&) {
    return std::nullopt;
  }
}

std::optional<Step> proved_from(Step step, const std::optional<Problem>& premise, Budget& budget) {
  Outcome outcome = premise ? prove_in_parts(*premise, budget) : Outcome();
  return outcome.holds == Answer::yes ? by_way_of(std::move(step), std::move(outcome)).proof
                                      : std::nullopt;
}

/// The atoms in no quantifier that have both variables of a factor with two, of open populations.
std::vector<const Gate*> pair_atoms(const Problem& problem, const Factor& factor, Budget& budget) {
  const auto is_open = [&](Term variable) {
    return problem.vocabulary.populations[variable.domain].extent == Population::Extent::open;
  };
  std::vector<const Gate*> atoms;
  if (factor.variables.size() != 2 || !std::ranges::all_of(factor.variables, is_open)) {
    return atoms;
  }
  for (const Node leaf : leaves_of(*problem.graph, factor.formula, budget)) {
    if (problem.graph->gate(leaf).kind == Gate::Kind::atom &&
        problem.graph->mentions(leaf, factor.variables[0]) &&
        problem.graph->mentions(leaf, factor.variables[1])) {
      atoms.push_back(&problem.graph->gate(leaf));
    }
  }
  return atoms;
}

/// The factors with a relation between the same populations as the first that claims something.
Part relating_part(const Problem& problem, Budget& budget) {
  const auto domains_of = [&](std::size_t position) {
    const std::vector<Term>& variables = problem.factors[position].variables;
    return std::multiset{variables[0].domain, variables[1].domain};
  };
  Part part;
  std::optional<std::size_t> first;
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    if (!pair_atoms(problem, problem.factors[position], budget).empty()) {
      part.factors.push_back(position);
      first = first || problem.factors[position].use == Factor::Use::given ? first : position;
    }
  }
  std::erase_if(part.factors, [&](std::size_t position) {
    return !first || domains_of(position) != domains_of(*first);
  });
  std::set<PredicateId> summed;
  for (const std::size_t position : part.factors) {
    for (const Gate* atom : pair_atoms(problem, problem.factors[position], budget)) {
      if (problem.vocabulary.relations[atom->predicate].role == Role::summed) {
        summed.insert(atom->predicate);
      }
    }
  }
  part.summed.assign(summed.begin(), summed.end());
  return part;
}

std::size_t claims_over_pairs(const Problem& problem, Budget& budget) {
  const auto counts = [&](const Factor& factor) {
    return factor.use != Factor::Use::given && !pair_atoms(problem, factor, budget).empty();
  };
  return static_cast<std::size_t>(std::ranges::count_if(problem.factors, counts));
}

/// Nothing unless it sums a relation or leaves fewer formulas with one, so that the search ends.
std::optional<Problem> pairs_premise(const Problem& problem, const Part& part, Budget& budget) {
  std::optional<Problem> premise = premise_unless_rejected(
      [&](Budget& share) { return proofs::premise_of_pairs(problem, part, share); }, budget);
  if (premise && part.summed.empty() &&
      claims_over_pairs(*premise, budget) >= claims_over_pairs(problem, budget)) {
    return std::nullopt;
  }
  return premise;
}

/// Orders of the summed predicates that can go into tables. In a net, tables stay small and numbers
/// short if children go before their parents, which the formulas tend to introduce first.
std::vector<std::vector<PredicateId>> table_orders(const Problem& problem, Budget& budget) {
  const PredicateGraph graph(problem);
  std::vector<PredicateId> latest_first;
  propositional::Scope kept;
  for (PredicateId predicate = 0; predicate < graph.factors_of.size(); ++predicate) {
    const std::vector<std::size_t>& factors = graph.factors_of[predicate];
    budget.spend(20 * factors.size());
    const auto fits = [&](std::size_t factor) {
      return proofs::has_one_atom_for_each_grounding(*problem.graph, problem.factors[factor],
                                                     predicate);
    };
    if (problem.vocabulary.relations[predicate].role == Role::summed && !factors.empty() &&
        std::ranges::all_of(factors, fits)) {
      latest_first.push_back(predicate);
    } else {
      kept.push_back(predicate);
    }
  }
  if (latest_first.empty()) {
    return {};
  }
  std::ranges::sort(latest_first, std::greater(), [&](PredicateId predicate) {
    return std::pair<std::size_t, std::uint32_t>(graph.factors_of[predicate][0], predicate);
  });
  std::vector<propositional::Shape> shapes;
  for (const std::vector<PredicateId>& predicates :
       std::set(graph.predicates_of.begin(), graph.predicates_of.end())) {
    shapes.push_back({.scope = {predicates.begin(), predicates.end()}});
  }
  const propositional::Scope by_fill = propositional::order_by_fill(
      shapes, propositional::ValueCounts(graph.factors_of.size(), 2), kept, budget);
  std::vector<std::vector<PredicateId>> orders{latest_first, {by_fill.begin(), by_fill.end()}};
  orders.erase(std::unique(orders.begin(), orders.end()), orders.end());
  return orders;
}

std::size_t names_in(const Problem& problem) {
  std::size_t names = 0;
  for (const Population& population : problem.vocabulary.populations) {
    names += population.named.size();
  }
  return names;
}

std::optional<Problem> names_premise(const Problem& problem, Budget& budget) {
  return premise_unless_rejected(
      [&](Budget& share) { return proofs::premise_of_names(problem, share); }, budget);
}

}  // namespace

Outcome by_way_of(Step step, Outcome premise) {
  if (premise.proof) {
    step.premises.push_back(std::move(*premise.proof));
    premise.proof = std::move(step);
  }
  return premise;
}

Outcome by_pairs(const Problem& problem, Budget& budget) {
  const Part part = relating_part(problem, budget);
  if (const std::optional<Problem> premise = pairs_premise(problem, part, budget)) {
    return by_way_of({.rule = Step::Rule::pairs, .problem = problem, .taken = part},
                     prove(*premise, budget));
  }
  // A relation may stand between two variables alone once its atoms with a name are set apart.
  const auto has_several = [](const Factor& factor) { return factor.variables.size() > 1; };
  if (names_in(problem) == 0 || std::ranges::none_of(problem.factors, has_several)) {
    return {};
  }
  const std::optional<Problem> apart = names_premise(problem, budget);
  if (!apart || !pairs_premise(*apart, relating_part(*apart, budget), budget)) {
    return {};
  }
  std::optional<Step> proof = proved_from({Step::Rule::names, problem}, apart, budget);
  return {.holds = proof ? Answer::yes : Answer::undecided, .proof = std::move(proof)};
}

Outcome by_tables(const Problem& problem, Budget& budget) {
  for (const std::vector<PredicateId>& order : table_orders(problem, budget)) {
    std::optional<Problem> premise;
    try {
      premise = premise_unless_rejected(
          [&](Budget& share) { return proofs::premise_of_tables(problem, order, share); }, budget);
    } catch (const BudgetExceeded& limit) {
      static_cast<void>(given_up(limit));
    }
    if (premise) {
      return by_way_of({.rule = Step::Rule::tables, .problem = problem, .taken = {.summed = order}},
                       prove(*premise, budget));
    }
  }
  return {};
}

std::optional<Step> by_scopes(const Problem& problem, Budget& budget) {
  const auto has_quantifier = [&](const Factor& factor) {
    return std::ranges::any_of(leaves_of(*problem.graph, factor.formula, budget), [&](Node leaf) {
      return problem.graph->gate(leaf).kind == Gate::Kind::at_least;
    });
  };
  if (std::ranges::none_of(problem.factors, has_quantifier)) {
    return std::nullopt;
  }
  const std::optional<Problem> premise = premise_unless_rejected(
      [&](Budget& share) { return proofs::premise_of_scopes(problem, share); }, budget);
  // The search ends because the premise has forgotten a quantifier, or has none.
  const auto is_plain = [&](const Factor& factor) {
    return std::ranges::none_of(premise->graph->parts(factor.formula), [&](Node part) {
      return premise->graph->gate(part).kind == Gate::Kind::at_least;
    });
  };
  if (premise && premise->vocabulary.relations.size() == problem.vocabulary.relations.size() &&
      !std::ranges::all_of(premise->factors, is_plain)) {
    return std::nullopt;
  }
  return proved_from({Step::Rule::scopes, problem}, premise, budget);
}

std::optional<Step> by_codes(const Problem& problem, Budget& budget) {
  Part part;
  std::set<PredicateId> coded;
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    const Factor& factor = problem.factors[position];
    const auto constraint = factor.weight ? std::nullopt : value_constraint(problem, factor);
    if (!constraint || constraint->outcomes < fewest_worth_rewriting) {
      continue;
    }
    const bool sums = problem.vocabulary.relations[constraint->predicate].role == Role::summed;
    if ((sums || factor.use == Factor::Use::given) && coded.insert(constraint->predicate).second) {
      part.factors.push_back(position);
    }
  }
  const std::optional<Problem> premise = premise_unless_rejected(
      [&](Budget& share) { return proofs::premise_of_codes(problem, part.factors, share); },
      budget);
  return proved_from({.rule = Step::Rule::codes, .problem = problem, .taken = part}, premise,
                     budget);
}

std::optional<Step> by_names(const Problem& problem, Budget& budget) {
  if (names_in(problem) < fewest_worth_rewriting) {
    return std::nullopt;
  }
  return proved_from({Step::Rule::names, problem}, names_premise(problem, budget), budget);
}

}  // namespace aggcheck
