// The sum over the cells at given sizes: exact while it is short, and else enclosed.
#pragma once

#include <functional>

#include "engine/counting/marginals/count_sum.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck {

/// Visits the points of a narrowed cell that have the sizes. Each count runs from coarse steps to
/// fine ones, so a heavy point is met early.
void for_each_split(const Box& cell, const std::vector<TypeGroup>& groups, const Sizes& sizes,
                    const std::function<void(const Point&)>& visit);

/// Nothing if it takes more than `most_points` points.
[[nodiscard]] std::optional<Real> exact_sum(const CountSum& sum, const Sizes& sizes,
                                            std::uint64_t most_points, Budget& budget);

/// The weights must have no parameters.
[[nodiscard]] Ball enclose(const CountSum& sum, const Sizes& sizes, long precision, Budget& budget);

}  // namespace aggcheck
