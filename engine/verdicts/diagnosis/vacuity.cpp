#include "engine/verdicts/diagnosis/vacuity.hpp"

#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/strategy.hpp"

namespace aggcheck {

// Adding the hard formula `false` changes nothing exactly when there was no world before.
bool allows_no_world(const Problem& problem, Budget& budget) {
  constexpr std::uint64_t steps = Budget::default_steps / 300;
  if (!has_given(problem)) {
    return false;
  }
  Problem given = problem_of(problem, {.factors = factors_with(problem, Factor::Use::given)});
  given.factors.push_back({.formula = Node::truth(false)});
  Budget share = budget.share(steps);
  return decide(given, share).holds == Answer::yes;
}

}  // namespace aggcheck
