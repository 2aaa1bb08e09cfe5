// The one primitive that every verdict rests on: is this number zero?
#pragma once

#include <map>
#include <optional>
#include <string>

#include "formulas/numbers/real.hpp"

namespace aggcheck {

enum class Answer { yes, no, undecided };

/// A value for each parameter.
using Valuation = std::map<std::string, Rational>;

/// `yes`: zero for all values of the parameters at which the weights are defined, proved by
/// cancellation. `no`: proved non-zero, for at least one such choice of values. A
/// number that has the size of a population in it is never `no`.
[[nodiscard]] Answer is_zero(const Real& value);

/// Values for all the parameters of the number's Weights, in range, at which it is proved non-zero.
/// Present exactly when `is_zero` says `no`; empty for a number without parameters.
[[nodiscard]] std::optional<Valuation> nonzero_at(const Real& value);

/// -1, 0 or 1, if that is proved to be the sign for all values of the parameters.
[[nodiscard]] std::optional<int> sign(const Real& value);

/// The number with the given parameters replaced. The weights must be defined there.
[[nodiscard]] Real substitute(const Real& value, const Valuation& values);

}  // namespace aggcheck
