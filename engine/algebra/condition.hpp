// Sets of points, as diagrams with the labels 0 and 1.
#pragma once

#include <vector>

#include "engine/algebra/diagram.hpp"

namespace aggcheck {

using Condition = Diagram;

[[nodiscard]] inline Condition always() {
  return Condition(1);
}
[[nodiscard]] inline Condition never() {
  return Condition(0);
}

[[nodiscard]] Condition negation(const Condition& condition, Budget& budget);
[[nodiscard]] Condition both(const Condition& left, const Condition& right, Budget& budget);
[[nodiscard]] Condition either(const Condition& left, const Condition& right, Budget& budget);
[[nodiscard]] Condition agreement(const Condition& left, const Condition& right, Budget& budget);
[[nodiscard]] Condition all_of(std::vector<Condition> conditions, Budget& budget);
[[nodiscard]] Condition any_of(std::vector<Condition> conditions, Budget& budget);

/// The values of the axes, which ascend, add up to `bound` or more.
[[nodiscard]] Condition sum_at_least(const std::vector<AxisId>& axes, std::uint64_t bound,
                                     Budget& budget);

[[nodiscard]] Condition inside(const Box& box);

/// A point of the set with the fewest individuals.
[[nodiscard]] std::optional<Point> least_point(const Condition& condition, const Axes& axes);

/// Joins values pairwise, so that each takes part in few joins and the operands stay small.
template <class T, class Join>
[[nodiscard]] T fold_balanced(std::vector<T> values, T neutral, Join join) {
  if (values.empty()) {
    return neutral;
  }
  for (std::size_t step = 1; step < values.size(); step *= 2) {
    for (std::size_t index = 0; index + step < values.size(); index += 2 * step) {
      values[index] = join(values[index], values[index + step]);
      values[index + step] = neutral;
    }
  }
  return std::move(values[0]);
}

}  // namespace aggcheck
