#include "engine/aggregators/classification/region.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace aggcheck::aggregators {
namespace {

constexpr std::uint64_t highest_count = std::uint64_t{1} << 62U;
constexpr std::uint64_t most_rays = 2000;

Counts advanced(Counts from, const Counts& step, std::uint64_t times) {
  for (std::size_t axis = 0; axis < 2; ++axis) {
    if (step[axis] != 0 && times > (highest_count - from[axis]) / step[axis]) {
      throw BudgetExceeded("count", "the aggregator changes at counts above 2^62");
    }
    from[axis] += step[axis] * times;
  }
  return from;
}

}  // namespace

Counts Region::point(std::uint64_t s, std::uint64_t t) const {
  return advanced(advanced(base, sides[0].step, s), sides[1].step, t);
}

Counts Region::reach() const {
  Counts far =
      point(sides[0].endless() ? 0 : sides[0].last, sides[1].endless() ? 0 : sides[1].last);
  const Counts heading = direction();
  for (std::size_t axis = 0; axis < 2; ++axis) {
    far[axis] = heading[axis] > 0 ? unbounded : far[axis];
  }
  return far;
}

std::uint64_t Region::depth() const {
  return std::ranges::min(reach());
}

Counts Region::direction() const {
  Counts total{};
  for (const Side& side : sides) {
    total = advanced(total, side.step, side.endless() ? 1 : 0);
  }
  return total;
}

std::optional<std::size_t> Region::bounded_side() const {
  const auto length = [&](std::size_t side) {
    return sides[side].endless() ? 0 : sides[side].last;
  };
  const std::size_t longer = length(1) > length(0) ? 1 : 0;
  return length(longer) > 0 ? std::optional(longer) : std::nullopt;
}

Region region_of(const Cell& cell) {
  Region region;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    region.base[axis] = cell[axis].low;
    region.sides[axis].step[axis] = 1;
    region.sides[axis].last = cell[axis].bounded() ? cell[axis].high - cell[axis].low : unbounded;
  }
  return region;
}

Region region_at(const Counts& counts) {
  return region_of({Interval{counts[0], counts[0]}, Interval{counts[1], counts[1]}});
}

Region ray(const Counts& base, const Counts& step) {
  return {.base = base, .sides = {Side{step, unbounded}, Side{}}};
}

std::vector<Region> inhabited(const Cell& cell) {
  if (cell[0].low > 0 || cell[1].low > 0) {
    return {region_of(cell)};
  }
  std::vector<Region> regions;
  if (cell[0].high > 0) {
    regions.push_back(region_of({Interval{1, cell[0].high}, cell[1]}));
  }
  if (cell[1].high > 0) {
    regions.push_back(region_of({Interval{0, 0}, Interval{1, cell[1].high}}));
  }
  return regions;
}

std::array<Region, 2> split(const Region& region, std::size_t side, std::uint64_t index) {
  Region lower = region;
  Region upper = region;
  lower.sides[side].last = index - 1;
  upper.base = advanced(region.base, region.sides[side].step, index);
  upper.sides[side].last -= region.sides[side].endless() ? 0 : index;
  return {lower, upper};
}

std::array<Region, 2> halves(const Region& region, std::size_t side) {
  return split(region, side, region.sides[side].last / 2 + 1);
}

std::array<Region, 2> cones(const Region& plane) {
  Region below = plane;
  Region above = plane;
  below.sides[1].step = plane.direction();
  above.sides[0].step = plane.direction();
  above.base = plane.point(0, 1);
  return {below, above};
}

std::vector<Region> residues(const Region& region, std::size_t side, std::uint64_t period) {
  const Side& whole = region.sides[side];
  std::vector<Region> classes;
  for (std::uint64_t rest = 0; rest < period && rest <= whole.last; ++rest) {
    Region part = region;
    part.base = advanced(region.base, whole.step, rest);
    part.sides[side] = {.step = advanced({}, whole.step, period),
                        .last = whole.endless() ? unbounded : (whole.last - rest) / period};
    classes.push_back(part);
  }
  return classes;
}

std::vector<Region> rays_of(const Region& strip) {
  const std::optional<std::size_t> side = strip.bounded_side();
  if (!side) {
    return {strip};
  }
  if (strip.sides[*side].last >= most_rays) {
    throw BudgetExceeded("regions", "the aggregator has too many different rows or columns");
  }
  return residues(strip, *side, strip.sides[*side].last + 1);
}

std::optional<Region> joined(const Region& lower, const Region& upper) {
  for (std::size_t side = 0; side < 2; ++side) {
    const Side& first = lower.sides[side];
    const Side& second = upper.sides[side];
    if (!first.endless() && first.step == second.step &&
        lower.sides[1 - side] == upper.sides[1 - side] &&
        advanced(lower.base, first.step, first.last + 1) == upper.base) {
      Region both = lower;
      both.sides[side].last = second.endless() ? unbounded : first.last + 1 + second.last;
      return both;
    }
  }
  return std::nullopt;
}

Substitution coordinates(const Region& region) {
  Substitution images;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    Polynomial::Terms terms{{Powers(), real_of(region.base[axis])}};
    for (std::size_t side = 0; side < 2; ++side) {
      if (region.sides[side].last > 0) {
        terms.emplace(Powers{{count_axes[side], 1}}, real_of(region.sides[side].step[axis]));
      }
    }
    images.emplace(count_axes[axis], Polynomial(std::move(terms)));
  }
  return images;
}

Real real_of(std::uint64_t count) {
  return Rational(Integer(static_cast<unsigned long>(count)));
}

std::string describe(const Counts& counts) {
  return fmt::format("n0 = {}, n1 = {}", counts[0], counts[1]);
}

}  // namespace aggcheck::aggregators
