// From counts to probabilities.
#pragma once

#include "engine/algebra/affordable.hpp"
#include "engine/counting/counter/counter.hpp"
#include "formulas/numbers/allowance.hpp"

namespace aggcheck {

/// The share of `with` in two totals, of which a missing one is zero. Nothing if both are.
[[nodiscard]] std::optional<ExactOrBall> share_of(const std::optional<ExactOrBall>& with,
                                                  const std::optional<ExactOrBall>& against,
                                                  Budget& budget);

/// The probability of the last factor, a hard formula without variables, under the others.
[[nodiscard]] std::optional<ExactOrBall> chance_of_last(CountingProblem counted, Counter& counter,
                                                        Budget& budget);

/// The amount that `exact` gives, or nothing if its numbers grow long, so that balls can take over.
/// No ball encloses a number with parameters, so there the limit is thrown.
template <class Exact>
[[nodiscard]] std::optional<ExactOrBall> if_short(bool has_parameters, Budget& budget,
                                                  Exact exact) {
  constexpr std::uint64_t steps_for_arithmetic = 1'000'000;
  if (has_parameters) {
    return exact(budget);
  }
  const numbers::Allowance allowance(steps_for_arithmetic);
  return if_affordable(budget, Budget::default_steps / 4, exact).value_or(std::nullopt);
}

}  // namespace aggcheck
