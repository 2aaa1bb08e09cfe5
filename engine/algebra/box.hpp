// Points and boxes in the space of counts.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <vector>

#include "formulas/logic/axes.hpp"

namespace aggcheck {

inline constexpr std::uint64_t unbounded = std::numeric_limits<std::uint64_t>::max();

/// Both ends belong to it.
struct Interval {
  std::uint64_t low = 0;
  std::uint64_t high = unbounded;

  [[nodiscard]] bool single() const { return low == high; }
  [[nodiscard]] bool bounded() const { return high != unbounded; }

  friend auto operator<=>(const Interval&, const Interval&) = default;
};

/// All sums of one number from each.
[[nodiscard]] Interval operator+(Interval left, Interval right);

/// A value for each axis.
using Point = std::vector<std::uint64_t>;
/// An interval for each axis. A proposition is true from 1 on, so `Box(n)` holds every world.
using Box = std::vector<Interval>;

[[nodiscard]] Point corner(const Box& box);

/// The box that holds one point.
[[nodiscard]] Box box_at(const Point& point);

/// Every value of the axes of g. Those that summing removes are fixed at zero.
[[nodiscard]] Box all_parents(const Axes& axes);

/// The number of unnamed individuals at a point.
[[nodiscard]] std::uint64_t individuals(const Axes& axes, const Point& point);

}  // namespace aggcheck
