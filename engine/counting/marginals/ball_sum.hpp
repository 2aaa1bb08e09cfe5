// Enclosing a sum over counts, at sizes where the exact number is too long.
#pragma once

#include "engine/counting/marginals/count_sum.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck {

/// The weights must have no parameters.
[[nodiscard]] Ball enclose(const CountSum& sum, const Sizes& sizes, long precision, Budget& budget);

}  // namespace aggcheck
