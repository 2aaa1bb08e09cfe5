// Conditions on the counts that formulas over a hidden order can state.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <vector>

#include "engine/aggregators/classification/cutting.hpp"
#include "formulas/aggregators/tree.hpp"

namespace aggcheck::aggregators {

/// `of_n0 * n0 + of_n1 * n1`: one of n0, n1 and n, or else `a * n1 - b * n0` with a and b coprime.
struct Measure {
  std::int64_t of_n0 = 0;
  std::int64_t of_n1 = 0;
  /// If not zero, the measure is the remainder of n0, n1 or n.
  std::int64_t modulus = 0;

  [[nodiscard]] bool is_difference() const { return of_n0 < 0; }

  friend auto operator<=>(const Measure&, const Measure&) = default;
};

/// The whole numbers from `low` to `high`.
struct Stretch {
  static constexpr std::int64_t endless = std::numeric_limits<std::int64_t>::max();

  std::int64_t low = -endless;
  std::int64_t high = endless;

  friend auto operator<=>(const Stretch&, const Stretch&) = default;
};

/// The values that the measure takes where n >= 1.
[[nodiscard]] Stretch range_of(const Measure& measure);

/// Each of these measures lies in its stretch, which is less than its range. No counts need
/// satisfy them all.
using Premise = std::map<Measure, Stretch>;

/// The premise with one more condition, unless the two plainly exclude each other.
[[nodiscard]] std::optional<Premise> narrowed(Premise premise, const Measure& measure,
                                              Stretch stretch);
[[nodiscard]] std::optional<Premise> narrowed(const Premise& premise, const Cell& cell);

/// The union, if the two differ in one measure alone, where `upper` continues `lower`.
[[nodiscard]] std::optional<Premise> united(Premise lower, const Premise& upper);

/// `tree` where the premise holds, and zero elsewhere.
[[nodiscard]] Tree only_where(const Premise& premise, Tree tree);

struct SignCase {
  Premise premise;
  std::size_t which = 0;
};

/// The premise, split by the sign of the value as in `cut`. Nothing unless the sign is that of a
/// linear form with a rational slope, or is the same throughout each of some cells.
[[nodiscard]] std::optional<std::vector<SignCase>> split_by_sign(const Value& value,
                                                                 const Premise& premise,
                                                                 const Cases& cases,
                                                                 Budget& budget);

/// Nothing if it cannot be settled.
[[nodiscard]] std::optional<Real> whole_part(const Real& number, Budget& budget);

/// Whether the polynomial depends on n0 + n1 alone.
[[nodiscard]] bool is_function_of_size(const Polynomial& polynomial, Budget& budget);

}  // namespace aggcheck::aggregators
