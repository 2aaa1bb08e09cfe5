// Regions of the quadrant of counts. One shape serves for cells, residue classes, lines and cones.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/pipeline/limit_analyzer/saturation.hpp"

namespace aggcheck::aggregators {

/// n0 and n1.
using Counts = std::array<std::uint64_t, 2>;

/// The axes of n0 and n1, and also of the two indices of a region.
inline constexpr std::array<AxisId, 2> count_axes{n0_axis, n1_axis};

/// An interval for n0 and one for n1.
using Cell = std::array<Interval, 2>;

struct Side {
  Counts step{};
  /// The highest index.
  std::uint64_t last = 0;

  [[nodiscard]] bool endless() const { return last == unbounded; }

  friend bool operator==(const Side&, const Side&) = default;
};

/// The points `base + s * sides[0].step + t * sides[1].step`. The steps are independent.
struct Region {
  Counts base{};
  std::array<Side, 2> sides{};

  [[nodiscard]] bool finite() const { return !sides[0].endless() && !sides[1].endless(); }
  [[nodiscard]] bool plane() const { return sides[0].endless() && sides[1].endless(); }
  /// Throws BudgetExceeded rather than overflow.
  [[nodiscard]] Counts point(std::uint64_t s, std::uint64_t t) const;
  /// The highest n0 and n1, each of which may be `unbounded`.
  [[nodiscard]] Counts reach() const;
  /// The highest min(n0, n1). It is `unbounded` if the region runs into the interior.
  [[nodiscard]] std::uint64_t depth() const;
  /// The sum of the steps of the endless sides.
  [[nodiscard]] Counts direction() const;
  /// A bounded side with more than one index; the longer one if there are two.
  [[nodiscard]] std::optional<std::size_t> bounded_side() const;
};

[[nodiscard]] Region region_of(const Cell& cell);
[[nodiscard]] Region region_at(const Counts& counts);
[[nodiscard]] Region ray(const Counts& base, const Counts& step);

/// The cell without the empty population.
[[nodiscard]] std::vector<Region> inhabited(const Cell& cell = {});

/// The indices of one side below `index`, and those from it on. Neither part may be empty.
[[nodiscard]] std::array<Region, 2> split(const Region& region, std::size_t side,
                                          std::uint64_t index);
[[nodiscard]] std::array<Region, 2> halves(const Region& region, std::size_t side);

/// The two cones s >= t and s < t of a plane.
[[nodiscard]] std::array<Region, 2> cones(const Region& plane);

/// The classes of one side's index modulo `period`.
[[nodiscard]] std::vector<Region> residues(const Region& region, std::size_t side,
                                           std::uint64_t period);

/// One region for each index of the bounded side. Throws BudgetExceeded if there are too many.
[[nodiscard]] std::vector<Region> rays_of(const Region& strip);

/// The union, if `upper` continues `lower` along one side.
[[nodiscard]] std::optional<Region> joined(const Region& lower, const Region& upper);

/// n0 and n1 as polynomials in the indices. An index with one value does not occur.
[[nodiscard]] Substitution coordinates(const Region& region);

[[nodiscard]] Real real_of(std::uint64_t count);

/// "n0 = 2, n1 = 0".
[[nodiscard]] std::string describe(const Counts& counts);

}  // namespace aggcheck::aggregators
