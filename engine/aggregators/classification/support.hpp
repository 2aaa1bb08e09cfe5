// Where an expression is not zero. Differences and comparisons turn most questions into this one.
#pragma once

#include "engine/aggregators/classification/pieces.hpp"

namespace aggcheck::aggregators {

struct Support {
  /// A point at which the expression is proved not to be zero.
  std::optional<Counts> point;
  /// It is proved that there are such points with min(n0, n1) as high as one likes.
  bool endless = false;
  /// It is proved that there are none with a higher min(n0, n1) than `point`, or none at all.
  bool complete = true;
};

/// Looks for the point with the highest min(n0, n1).
[[nodiscard]] Support deepest_support(const Tree& tree, const std::vector<Region>& regions,
                                      Budget& budget);

[[nodiscard]] Answer is_zero_on(const Tree& tree, const std::vector<Region>& regions,
                                Budget& budget);

/// Whether the value is zero throughout the region. `no` is about the region only if it has no
/// bounded side.
[[nodiscard]] Answer vanishes_on(const Value& value, const Region& region, Budget& budget);

/// Not zero exactly where the two differ by more than the tolerance.
[[nodiscard]] Tree misfit(const Tree& left, const Tree& right, const Real& tolerance);

}  // namespace aggcheck::aggregators
