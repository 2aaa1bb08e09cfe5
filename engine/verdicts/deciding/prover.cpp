#include "engine/verdicts/deciding/prover.hpp"

#include <algorithm>

#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/indexing.hpp"
#include "formulas/logic/abstraction.hpp"

namespace aggcheck {
namespace {

std::optional<Step> proof_of(const Problem& problem, Budget& budget) {
  Outcome outcome = prove(problem, budget);
  return outcome.holds == Answer::yes ? std::move(outcome.proof) : std::nullopt;
}

/// A claim that holds on more worlds holds on fewer.
std::optional<Step> keeping_givens(const Problem& problem, const std::vector<std::size_t>& kept,
                                   Budget& budget) {
  const Part part = with_factors(claims_of(problem), kept);
  std::optional<Step> premise = proof_of(problem_of(problem, part), budget);
  if (!premise) {
    return std::nullopt;
  }
  return joined(Step::Rule::parts, problem, {part}, {std::move(*premise)});
}

std::vector<std::size_t> unary_givens(const Problem& problem, Budget& budget) {
  std::vector<std::size_t> givens = factors_with(problem, Factor::Use::given);
  std::erase_if(givens, [&](std::size_t position) {
    try {
      static_cast<void>(unary_form(problem_of(problem, {.factors = {position}}), budget));
      return false;
    } catch (const OutsideFragment&) {
      return true;
    }
  });
  return givens;
}

std::optional<Step> by_cases(const Problem& problem, const Index& index, Budget& budget) {
  Step step{.rule = Step::Rule::index, .problem = problem, .index = index};
  for (const Problem& instance : cases_of(problem, index, budget)) {
    std::optional<Step> premise = proof_of(instance, budget);
    if (!premise) {
      return std::nullopt;
    }
    step.premises.push_back(std::move(*premise));
  }
  return step;
}

/// g is h times the product over the members, where h has the factors without a chosen variable.
std::optional<Step> by_index(const Problem& problem, const Index& index, Budget& budget) {
  Part indexed{.summed = claims_of(problem).summed};
  Part rest;
  Index narrowed{.domain = index.domain};
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    if (index.chosen[position] || problem.factors[position].use == Factor::Use::given) {
      indexed.factors.push_back(position);
      narrowed.chosen.push_back(index.chosen[position]);
    } else {
      rest.factors.push_back(position);
    }
  }
  if (rest.factors.empty()) {
    return by_cases(problem, index, budget);
  }
  rest = with_factors(std::move(rest), factors_with(problem, Factor::Use::given));
  std::optional<Step> first = by_cases(problem_of(problem, indexed), narrowed, budget);
  std::optional<Step> second = first ? proof_of(problem_of(problem, rest), budget) : std::nullopt;
  if (!second) {
    return std::nullopt;
  }
  return joined(Step::Rule::parts, problem, {indexed, rest},
                {std::move(*first), std::move(*second)});
}

std::optional<Step> indirectly(const Problem& problem, Budget& budget) {
  const std::vector<std::size_t> kept = unary_givens(problem, budget);
  if (!kept.empty() && kept != factors_with(problem, Factor::Use::given)) {
    if (std::optional<Step> proof = keeping_givens(problem, kept, budget)) {
      return proof;
    }
  }
  // Choices of index multiply with depth, so all of them together count as one attempt.
  Budget share = budget.share(steps_per_attempt);
  for (const Index& index : candidate_indices(problem)) {
    if (std::optional<Step> proof = by_index(problem, index, share)) {
      return proof;
    }
  }
  // Throws if the choices failed for lack of steps.
  share.spend();
  return std::nullopt;
}

std::optional<Step> by_abstraction(const Problem& problem, Budget& budget) {
  const std::optional<Problem> abstraction = abstraction_of(problem, budget);
  std::optional<Step> premise = abstraction ? proof_of(*abstraction, budget) : std::nullopt;
  if (!premise) {
    return std::nullopt;
  }
  return joined(Step::Rule::abstract, problem, {}, {std::move(*premise)});
}

}  // namespace

Outcome prove(const Problem& problem, Budget& budget) {
  // A base can be large and anything at all, and a sound addition seldom needs it.
  if (!factors_with(problem, Factor::Use::given).empty()) {
    if (std::optional<Step> proof = keeping_givens(problem, {}, budget)) {
      return {.holds = Answer::yes, .proof = std::move(proof)};
    }
  }
  Outcome direct = attempt(problem, budget);
  if (direct.holds != Answer::undecided) {
    return direct;
  }
  for (const auto way : {indirectly, by_abstraction}) {
    try {
      if (std::optional<Step> proof = way(problem, budget)) {
        return {.holds = Answer::yes, .proof = std::move(proof)};
      }
    } catch (const BudgetExceeded& limit) {
      // What stopped the direct way is the better reason, but the limit is named too.
      direct.obstacle.limit = given_up(limit).obstacle.limit;
    }
  }
  return direct;
}

Step joined(Step::Rule rule, const Problem& problem, std::vector<Part> parts,
            std::vector<Step> premises) {
  return {
      .rule = rule, .problem = problem, .parts = std::move(parts), .premises = std::move(premises)};
}

}  // namespace aggcheck
