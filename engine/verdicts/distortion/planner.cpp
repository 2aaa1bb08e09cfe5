// The distortion of a product is at most the sum of its factors' own, and equals it if they can all
// be at an extreme at once. Dropping a given formula or forgetting what a quantifier says only adds
// worlds, which keeps an upper bound and loses the lower one.
#include "engine/verdicts/distortion/planner.hpp"

#include <algorithm>
#include <cmath>

#include "engine/algebra/affordable.hpp"
#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/indexing.hpp"
#include "engine/verdicts/deciding/predicate_graph.hpp"
#include "engine/verdicts/deciding/prover.hpp"
#include "engine/verdicts/distortion/peeling.hpp"
#include "formulas/logic/abstraction.hpp"

namespace aggcheck::distortion {
namespace {

constexpr std::uint64_t cuts_for_choices = 8;

PlanPointer from_above(PlanPointer plan) {
  return by_parts({}, {std::move(plan)});
}

/// Whether each grounding speaks of one member of the index's domain at most, and of none by name.
/// A world in which all members are copies of one is then allowed, and gives them all the same g.
bool members_are_alike(const Problem& problem, const Index& index) {
  const auto in_domain = [&](Term term) { return term.domain == index.domain; };
  const auto gate_fits = [&](Node part) {
    const Gate& gate = problem.graph->gate(part);
    return std::ranges::none_of(gate.terms, [&](Term term) {
      return in_domain(term) &&
             (gate.kind == Gate::Kind::at_least || term.kind == Term::Kind::constant);
    });
  };
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    const Factor& factor = problem.factors[position];
    if ((!index.chosen[position] && factor.use != Factor::Use::given) ||
        std::ranges::count_if(factor.variables, in_domain) > 1 ||
        !std::ranges::all_of(problem.graph->parts(factor.formula), gate_fits)) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool is_narrow(const Problem& problem) {
  constexpr std::size_t most_predicates = 10;
  return problem.vocabulary.relations.size() <= most_predicates;
}

double Planner::measure(Plan& plan) {
  return guess(plan.bounds(probe_, cuts_for_choices, budget_).upper);
}

PlanPointer Planner::plan(const Problem& problem) {
  budget_.spend(20 * problem.factors.size());
  std::vector<PlanPointer> parts;
  for (const Part& part : independent_parts(problem, PredicateGraph(problem))) {
    parts.push_back(connected(problem_of(problem, part)));
  }
  return by_parts(std::move(parts));
}

PlanPointer Planner::connected(const Problem& problem) {
  if (PlanPointer plan = indexed(problem, true)) {
    return plan;
  }
  const std::size_t summed = claims_of(problem).summed.size();
  if (summed <= 1 || (children_ != Children::apart && is_narrow(problem))) {
    if (PlanPointer plan = piped(problem)) {
      return plan;
    }
  }
  if (summed == 0) {
    PlanPointer plan = by_scopes(problem);
    return plan ? plan : indirect(problem);
  }
  PlanPointer plan = one_by_one(problem, summed > 1 ? 1 : 0, *this);
  // Children that are tied to each other may have no bound apart.
  if (children_ != Children::apart && std::isinf(measure(*plan))) {
    if (PlanPointer other = without_soft_parents(problem)) {
      return other;
    }
  }
  return plan;
}

PlanPointer Planner::plan_whole(const Problem& problem) {
  if (PlanPointer plan = indexed(problem, true)) {
    return plan;
  }
  PlanPointer plan = piped(problem);
  return plan ? plan : indirect(problem);
}

PlanPointer Planner::indirect(const Problem& problem) {
  if (is_proved(problem)) {
    return at_all_sizes(exactly(Ball()));
  }
  PlanPointer plan = indexed(problem, false);
  const auto falls_short = [&] { return !plan || std::isinf(measure(*plan)); };
  const auto consider = [&](PlanPointer other) {
    if (other && (!plan || measure(*other) < measure(*plan))) {
      plan = std::move(other);
    }
  };
  if (falls_short()) {
    consider(with_fewer_givens(problem));
  }
  if (const auto abstraction = falls_short() ? abstraction_of(problem, budget_) : std::nullopt) {
    consider(from_above(plan_whole(*abstraction)));
  }
  if (falls_short()) {
    consider(without_soft_parents(problem));
  }
  return plan ? plan : at_all_sizes({}, {blank_share(problem)});
}

PlanPointer Planner::piped(const Problem& problem) {
  const auto run = [&](Budget& share) { return by_pipeline(problem, share); };
  return if_affordable(budget_, steps_per_piece_ + 300 * problem.factors.size(), run)
      .value_or(nullptr);
}

bool Planner::is_proved(const Problem& problem) {
  const auto run = [&](Budget& share) { return prove(problem, share).holds; };
  return if_affordable(budget_, steps_per_piece_, run) == Answer::yes;
}

PlanPointer Planner::indexed(const Problem& problem, bool exactly) {
  PlanPointer best;
  for (const Index& index : candidate_indices(problem)) {
    const Population& population = problem.vocabulary.populations[index.domain];
    if (exactly && !members_are_alike(problem, index)) {
      continue;
    }
    Part copied{.summed = claims_of(problem).summed};
    Part whole;
    Index narrowed{.domain = index.domain};
    for (std::size_t position = 0; position < problem.factors.size(); ++position) {
      if (index.chosen[position] || problem.factors[position].use == Factor::Use::given) {
        copied.factors.push_back(position);
        narrowed.chosen.push_back(index.chosen[position]);
      } else {
        whole.factors.push_back(position);
      }
    }
    const Problem each = problem_of(problem, copied);
    std::vector<PlanPointer> cases;
    for (const Problem& instance : cases_of(each, narrowed, budget_)) {
      cases.push_back(plan(instance));
    }
    PlanPointer found = by_members(std::move(cases), index.domain, population.named.size(),
                                   members_are_alike(each, narrowed));
    if (exactly) {
      return found;
    }
    if (!whole.factors.empty()) {
      found = by_parts({found}, {plan(problem_of(problem, whole))});
    }
    best = best && measure(*best) <= measure(*found) ? best : found;
  }
  return best;
}

/// Those that say what values one predicate has, as of a functional one, are the last to go.
PlanPointer Planner::with_fewer_givens(const Problem& problem) {
  const std::vector<std::size_t> givens = factors_with(problem, Factor::Use::given);
  if (givens.empty()) {
    return nullptr;
  }
  std::vector<std::size_t> kept;
  std::ranges::copy_if(givens, std::back_inserter(kept), [&](std::size_t position) {
    return problem.factors[position].variables.size() <= 1 &&
           predicates_of(problem, {position}).size() == 1;
  });
  if (kept == givens) {
    kept.clear();
  }
  return from_above(plan_whole(problem_of(problem, with_factors(claims_of(problem), kept))));
}

/// Formulas over the parents alone, in one group for each widest set of predicates.
PlanPointer Planner::by_scopes(const Problem& problem) {
  const PredicateGraph graph(problem);
  std::vector<std::size_t> factors = factors_with(problem, Factor::Use::weighed);
  std::ranges::stable_sort(factors, std::greater<>(),
                           [&](std::size_t factor) { return graph.predicates_of[factor].size(); });
  std::vector<Part> groups;
  for (const std::size_t factor : factors) {
    budget_.spend(1 + groups.size() / 8);
    const auto home = std::ranges::find_if(groups, [&](const Part& group) {
      return std::ranges::includes(graph.predicates_of[group.factors[0]],
                                   graph.predicates_of[factor]);
    });
    (home == groups.end() ? groups.emplace_back() : *home).factors.push_back(factor);
  }
  if (groups.size() <= 1) {
    return nullptr;
  }
  const std::vector<std::size_t> givens = factors_with(problem, Factor::Use::given);
  std::vector<PlanPointer> plans;
  for (Part& group : groups) {
    budget_.spend(givens.size());
    const std::vector<PredicateId>& scope = graph.predicates_of[group.factors[0]];
    std::ranges::copy_if(givens, std::back_inserter(group.factors), [&](std::size_t given) {
      return std::ranges::includes(scope, graph.predicates_of[given]);
    });
    plans.push_back(plan_whole(problem_of(problem, group)));
  }
  return by_parts({}, std::move(plans));
}

/// The last resort, which any formula allows: the soft ones that mention a parent count in full.
PlanPointer Planner::without_soft_parents(const Problem& problem) {
  Part rest{.summed = claims_of(problem).summed};
  std::vector<Factor> dropped;
  const auto is_parent = [&](PredicateId predicate) {
    return problem.vocabulary.relations[predicate].role != Role::summed;
  };
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    const Factor& factor = problem.factors[position];
    if (factor.weight && std::ranges::any_of(predicates_of(problem, {position}), is_parent)) {
      dropped.push_back(factor);
    } else {
      rest.factors.push_back(position);
    }
  }
  const bool is_soft = std::ranges::all_of(problem.factors, [](const Factor& factor) {
    return factor.weight || factor.use == Factor::Use::given;
  });
  if (dropped.empty() || (!is_soft && !is_proved(problem_of(problem, rest)))) {
    return nullptr;
  }
  return by_weights(dropped, summed_names(problem));
}

}  // namespace aggcheck::distortion
