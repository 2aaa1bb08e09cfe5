#include "engine/verdicts/matching/identities.hpp"

#include <algorithm>

#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/indexing.hpp"
#include "engine/verdicts/matching/balance.hpp"
#include "formulas/matching/blocks.hpp"

namespace aggcheck {
namespace {

/// The given formulas that would keep an identity from being computed.
std::vector<std::size_t> unusable_givens(const Problem& problem, Budget& budget) {
  std::vector<std::size_t> givens = factors_with(problem, Factor::Use::given);
  std::erase_if(givens, [&](std::size_t position) {
    try {
      const Problem alone = problem_of(problem, {.factors = {position}});
      return !has_varied_properties(unary_form(without_inner_relations(alone, budget), budget));
    } catch (const OutsideFragment&) {
      return false;
    }
  });
  return givens;
}

Outcome by_identity(const Comparison& comparison, Budget& budget) {
  Step step{.rule = Step::Rule::identity};
  step.ignored = unusable_givens(comparison.problem, budget);
  try {
    Comparison ground = with_ground_laws(comparison, step.ignored, budget);
    ground.problem = without_inner_relations(ground.problem, budget);
    if (Balance(ground, budget).agreement(budget).holds == Answer::yes) {
      return {.holds = Answer::yes, .proof = std::move(step)};
    }
    return {.obstacle = {.span = comparison.laws.empty() ? Span() : comparison.laws[0].law->span,
                         .reason = "the two probabilities are not proved to be the same function "
                                   "of the numbers of true and false parents"}};
  } catch (const OutsideFragment& outside) {
    return {.obstacle = {.span = outside.span(), .reason = outside.what()}};
  }
}

/// The choices that fix one place of every child and hidden predicate.
std::vector<Index> indices_of(const Comparison& comparison) {
  Problem problem = comparison.problem;
  for (Relation& relation : problem.vocabulary.relations) {
    relation.role = relation.role == Role::varied ? Role::summed : relation.role;
  }
  std::vector<Index> indices = candidate_indices(problem);
  for (Index& index : indices) {
    for (const PlacedLaw& placed : comparison.laws) {
      const auto first = index.chosen.begin() + static_cast<std::ptrdiff_t>(placed.first);
      std::fill_n(first, placed.law->counts, std::optional(*first));
    }
  }
  std::erase_if(indices, [&](const Index& index) {
    bool complete = problem.vocabulary.populations[index.domain].extent == Population::Extent::open;
    for (std::size_t position = 0; position < problem.factors.size(); ++position) {
      complete = complete &&
                 (index.chosen[position] || problem.factors[position].use == Factor::Use::given);
    }
    return !complete;
  });
  return indices;
}

Outcome by_instances(const Comparison& comparison, Budget& budget) {
  Outcome failed;
  for (const Index& index : indices_of(comparison)) {
    Step step{.rule = Step::Rule::instances, .problem = comparison.problem, .index = index};
    std::vector<Problem> cases = cases_of(comparison.problem, index, budget);
    for (Problem& instance : cases) {
      Outcome outcome =
          by_instances({std::move(instance), comparison.specified, comparison.laws}, budget);
      if (!outcome.proof) {
        failed = std::move(outcome);
        break;
      }
      step.premises.push_back(std::move(*outcome.proof));
    }
    if (step.premises.size() == cases.size()) {
      return {.holds = Answer::yes, .proof = std::move(step)};
    }
  }
  return failed.obstacle.reason.empty() ? by_identity(comparison, budget) : failed;
}

}  // namespace

Outcome prove_comparison(const Comparison& comparison, Budget& budget) {
  for (const PlacedLaw& placed : comparison.laws) {
    if (!placed.law->probability) {
      return {.obstacle = {.span = placed.law->span,
                           .reason =
                               "the specified probability is no single formula on each range of "
                               "the numbers of true and false parents, which a proof needs"}};
    }
  }
  try {
    return by_instances(comparison, budget);
  } catch (const BudgetExceeded& limit) {
    return given_up(limit);
  }
}

}  // namespace aggcheck
