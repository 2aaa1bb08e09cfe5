#include "engine/aggregators/classification/patch.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace aggcheck::aggregators {
namespace {

constexpr std::uint64_t highest_count = std::uint64_t{1} << 62U;
constexpr std::uint64_t most_rays = 2000;

Counts advanced(Counts from, const Counts& step, std::uint64_t times) {
  for (std::size_t axis = 0; axis < 2; ++axis) {
    if (step[axis] != 0 && times > (highest_count - from[axis]) / step[axis]) {
      throw LimitReached("count", "the aggregator changes at counts above 2^62");
    }
    from[axis] += step[axis] * times;
  }
  return from;
}

}  // namespace

Counts Patch::point(std::uint64_t s, std::uint64_t t) const {
  return advanced(advanced(base, sides[0].step, s), sides[1].step, t);
}

Counts Patch::reach() const {
  Counts far =
      point(sides[0].endless() ? 0 : sides[0].last, sides[1].endless() ? 0 : sides[1].last);
  const Counts heading = direction();
  for (std::size_t axis = 0; axis < 2; ++axis) {
    far[axis] = heading[axis] > 0 ? unbounded : far[axis];
  }
  return far;
}

std::uint64_t Patch::depth() const {
  return std::ranges::min(reach());
}

Counts Patch::direction() const {
  Counts total{};
  for (const Side& side : sides) {
    total = advanced(total, side.step, side.endless() ? 1 : 0);
  }
  return total;
}

std::optional<std::size_t> Patch::bounded_side() const {
  const auto length = [&](std::size_t side) {
    return sides[side].endless() ? 0 : sides[side].last;
  };
  const std::size_t longer = length(1) > length(0) ? 1 : 0;
  return length(longer) > 0 ? std::optional(longer) : std::nullopt;
}

Patch patch_of(const Cell& cell) {
  Patch patch;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    patch.base[axis] = cell[axis].low;
    patch.sides[axis].step[axis] = 1;
    patch.sides[axis].last = cell[axis].bounded() ? cell[axis].high - cell[axis].low : unbounded;
  }
  return patch;
}

Patch patch_at(const Counts& counts) {
  return patch_of({Interval{counts[0], counts[0]}, Interval{counts[1], counts[1]}});
}

Patch ray(const Counts& base, const Counts& step) {
  return {.base = base, .sides = {Side{step, unbounded}, Side{}}};
}

std::vector<Patch> inhabited(const Cell& cell) {
  if (cell[0].low > 0 || cell[1].low > 0) {
    return {patch_of(cell)};
  }
  std::vector<Patch> patches;
  if (cell[0].high > 0) {
    patches.push_back(patch_of({Interval{1, cell[0].high}, cell[1]}));
  }
  if (cell[1].high > 0) {
    patches.push_back(patch_of({Interval{0, 0}, Interval{1, cell[1].high}}));
  }
  return patches;
}

std::array<Patch, 2> split(const Patch& patch, std::size_t side, std::uint64_t index) {
  Patch lower = patch;
  Patch upper = patch;
  lower.sides[side].last = index - 1;
  upper.base = advanced(patch.base, patch.sides[side].step, index);
  upper.sides[side].last -= patch.sides[side].endless() ? 0 : index;
  return {lower, upper};
}

std::array<Patch, 2> halves(const Patch& patch, std::size_t side) {
  return split(patch, side, patch.sides[side].last / 2 + 1);
}

std::array<Patch, 2> cones(const Patch& plane) {
  Patch below = plane;
  Patch above = plane;
  below.sides[1].step = plane.direction();
  above.sides[0].step = plane.direction();
  above.base = plane.point(0, 1);
  return {below, above};
}

std::vector<Patch> residues(const Patch& patch, std::size_t side, std::uint64_t period) {
  const Side& whole = patch.sides[side];
  std::vector<Patch> classes;
  for (std::uint64_t rest = 0; rest < period && rest <= whole.last; ++rest) {
    Patch part = patch;
    part.base = advanced(patch.base, whole.step, rest);
    part.sides[side] = {.step = advanced({}, whole.step, period),
                        .last = whole.endless() ? unbounded : (whole.last - rest) / period};
    classes.push_back(part);
  }
  return classes;
}

std::vector<Patch> rays_of(const Patch& strip) {
  const std::optional<std::size_t> side = strip.bounded_side();
  if (!side) {
    return {strip};
  }
  if (strip.sides[*side].last >= most_rays) {
    throw LimitReached("regions", "the aggregator has too many different rows or columns");
  }
  return residues(strip, *side, strip.sides[*side].last + 1);
}

std::optional<Patch> joined(const Patch& lower, const Patch& upper) {
  for (std::size_t side = 0; side < 2; ++side) {
    const Side& first = lower.sides[side];
    const Side& second = upper.sides[side];
    if (!first.endless() && first.step == second.step &&
        lower.sides[1 - side] == upper.sides[1 - side] &&
        advanced(lower.base, first.step, first.last + 1) == upper.base) {
      Patch both = lower;
      both.sides[side].last = second.endless() ? unbounded : first.last + 1 + second.last;
      return both;
    }
  }
  return std::nullopt;
}

Substitution coordinates(const Patch& patch) {
  Substitution images;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    Polynomial::Terms terms{{Powers(), real_of(patch.base[axis])}};
    for (std::size_t side = 0; side < 2; ++side) {
      if (patch.sides[side].last > 0) {
        terms.emplace(Powers{{count_axes[side], 1}}, real_of(patch.sides[side].step[axis]));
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
