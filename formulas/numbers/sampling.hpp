// Chooses values of the parameters at which to look for a non-zero.
#pragma once

#include <vector>

#include "formulas/numbers/evaluation.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck::numbers {

/// Values in range, simple ones first and then generic ones. No range may be empty.
[[nodiscard]] std::vector<Valuation> starting_samples(const std::vector<Parameter>& parameters);

/// True only if the condition is proved to hold there.
[[nodiscard]] bool holds_at(const Condition& condition, const Valuation& sample);

/// Moves the sample, within range, towards meeting all the conditions. Returns a condition that it
/// still fails, or null.
[[nodiscard]] const Condition* repair(Valuation& sample, const std::vector<Condition>& conditions);

}  // namespace aggcheck::numbers
