// Cutting a region into parts on which a value has one sign.
#pragma once

#include "engine/aggregators/classification/value.hpp"

namespace aggcheck::aggregators {

/// The case, from 0 to 2, of a negative, a zero and a positive value. Signs with the same case are
/// not told apart.
using Cases = std::array<std::size_t, 3>;

inline constexpr Cases each_sign{0, 1, 2};

struct Slice {
  Region region;
  std::size_t which = 0;
  /// False where the sign could not be settled. The region is then listed once for each case that
  /// was not ruled out.
  bool certain = true;
};

/// Slices that cover the region.
[[nodiscard]] std::vector<Slice> cut(const Value& value, const Region& region, const Cases& cases,
                                     Budget& budget);

}  // namespace aggcheck::aggregators
