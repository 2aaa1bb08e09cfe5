// Balls around the real roots of a polynomial in an unknown, or in its exponential.
#pragma once

#include "engine/algebra/solving/domain.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck::algebra {

/// One ball for each value of the unknown at which the number is zero and the conditions on the
/// unknown are met. Nothing unless it is proved that these are all. The roots must be simple for
/// that.
[[nodiscard]] std::optional<std::vector<Ball>> enclosed_roots(const Real& value,
                                                              const std::string& unknown,
                                                              const Conditions& conditions,
                                                              Budget& budget);

}  // namespace aggcheck::algebra
