#include "engine/aggregators/classification/convergence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/aggregators/classification/directions.hpp"
#include "engine/aggregators/classification/limits.hpp"
#include "engine/aggregators/classification/trees.hpp"
#include "engine/algebra/notation.hpp"

namespace aggcheck::aggregators {
namespace {

constexpr std::size_t most_paths = 200;
constexpr std::uint64_t first_lines = 4;
constexpr std::uint64_t widest_offset = 8;
constexpr int most_cone_levels = 12;

Polynomial power_of_t(std::uint32_t exponent, const Real& factor = 1) {
  return Polynomial({{Powers{{n0_axis, exponent}}, factor}});
}

/// The row (axis 0) or column (axis 1) on which that count grows and the other is `index`.
Path edge(std::size_t axis, std::uint64_t index) {
  return axis == 0 ? line({0, index}, {1, 0}) : line({index, 0}, {0, 1});
}

/// Whether the region holds infinitely many points of a row or column, but not all from some on.
bool is_periodic(const Region& region, std::size_t axis) {
  return std::ranges::any_of(region.sides, [&](const Side& side) {
    return side.endless() && side.step[1 - axis] == 0 && side.step[axis] > 1;
  });
}

/// The ways for min(n0, n1) to grow within a plane or a ray. It grows with any slanted step, and
/// otherwise needs both indices.
std::vector<Regime> regimes_of(const Region& region, Budget& budget) {
  const Polynomial one(Real(1));
  const Substitution from_one{{n0_axis, Polynomial::variable(n0_axis) - one},
                              {n1_axis, Polynomial::variable(n1_axis) - one}};
  Substitution counts = coordinates(region);
  for (auto& [axis, image] : counts) {
    image = substitute(image, from_one, budget);
  }
  std::vector<Regime> regimes;
  for (std::size_t side = 0; side < 2; ++side) {
    if (region.sides[side].endless() && std::ranges::min(region.sides[side].step) > 0) {
      regimes.push_back({counts, {side == 0, side == 1}});
    }
  }
  return regimes.empty() ? std::vector<Regime>{{counts}} : regimes;
}

bool tends_in_interior(const Value& value, const Region& region, const Real& limit, int levels,
                       Budget& budget) {
  const auto holds_on = [&](const Region& part) {
    return tends_in_interior(value, part, limit, levels - 1, budget);
  };
  if (region.bounded_side()) {
    return std::ranges::all_of(rays_of(region), holds_on);
  }
  const auto holds_in = [&](const Regime& regime) {
    return tends_to(value, limit, regime, budget);
  };
  return std::ranges::all_of(regimes_of(region, budget), holds_in) ||
         (region.plane() && levels > 0 && std::ranges::all_of(cones(region), holds_on));
}

bool has_interior_limit(const Pieces& pieces, const Real& limit, Budget& budget) {
  return std::ranges::all_of(pieces, [&](const Piece& piece) {
    return piece.region.depth() != unbounded || tends_to(piece.value, limit, Regime(), budget) ||
           tends_in_interior(piece.value, piece.region, limit, most_cone_levels, budget);
  });
}

/// The first rows or columns of each periodic piece, and all of them if it has finitely many.
std::set<std::uint64_t> periodic_lines(const Pieces& pieces, std::size_t axis) {
  std::set<std::uint64_t> lines;
  for (const Piece& piece : pieces) {
    if (!is_periodic(piece.region, axis)) {
      continue;
    }
    const std::size_t across = piece.region.sides[0].step[1 - axis] > 0 ? 0 : 1;
    const Region strip =
        piece.region.plane() ? split(piece.region, across, first_lines)[0] : piece.region;
    for (const Region& part : rays_of(strip)) {
      lines.insert(part.base[1 - axis]);
    }
  }
  return lines;
}

bool has_limit_along(const Tree& aggregator, const Path& path, Budget& budget) {
  const std::vector<Trend> found = trends(aggregator, path, budget);
  return found.size() == tails(aggregator, path, budget).size() &&
         std::ranges::all_of(found, [&](const Trend& trend) {
           return is_zero(trend.limit - found[0].limit) == Answer::yes;
         });
}

/// A bounded function built from one count by arithmetic, exp and log is monotone in the end. So a
/// row lacks a limit only if its residue classes disagree.
bool has_edge_limits(const Tree& aggregator, const Pieces& pieces, std::size_t axis,
                     Budget& budget) {
  const Value* first = nullptr;
  const Regime outwards{.growing = {axis == 0, axis == 1}};
  for (const Piece& piece : pieces) {
    if (!piece.region.finite() && piece.value.kind == Value::Kind::unknown) {
      return false;
    }
    if (!piece.region.plane() || !is_periodic(piece.region, axis)) {
      continue;
    }
    first = first == nullptr ? &piece.value : first;
    const Value gap = apply(Value::Kind::sum, {piece.value, negated(*first, budget)}, budget);
    if (!tends_to(gap, 0, outwards, budget)) {
      return false;
    }
  }
  return std::ranges::all_of(periodic_lines(pieces, axis), [&](std::uint64_t index) {
    return has_limit_along(aggregator, edge(axis, index), budget);
  });
}

/// A ray through each piece that runs into the interior.
std::vector<Path> rays_through(const Pieces& pieces) {
  std::vector<Path> paths;
  for (const Piece& piece : pieces) {
    if (piece.region.depth() == unbounded && paths.size() < most_paths) {
      paths.push_back(line(piece.region.base, piece.region.direction()));
    }
  }
  return paths;
}

/// Rays in the critical directions of the first plane, and beside them.
std::vector<Path> critical_rays(const Pieces& pieces) {
  const auto plane =
      std::ranges::find_if(pieces, [](const Piece& piece) { return piece.region.plane(); });
  std::vector<Path> paths;
  for (const Counts& step : critical_directions(plane == pieces.end() ? Value() : plane->value)) {
    for (std::uint64_t offset = 0; offset <= widest_offset; ++offset) {
      paths.push_back(line({0, offset}, step));
      paths.push_back(line({offset + 1, 0}, step));
    }
  }
  paths.resize(std::min(paths.size(), most_paths));
  return paths;
}

/// Curves on which one count outgrows the other, and lines beside the diagonal.
std::vector<Path> curves() {
  const Polynomial t = power_of_t(1);
  std::vector<Path> paths;
  for (const Polynomial& other : {power_of_t(2), power_of_t(3), power_of_t(5), power_of_t(12),
                                  t + Polynomial(Real(1)), power_of_t(1, 2), power_of_t(1, 3)}) {
    paths.push_back({other, t});
    paths.push_back({t, other});
  }
  return paths;
}

/// Collects trends that any encoding would have to give one limit.
class Spread {
 public:
  Spread(const Tree& aggregator, Budget& budget) : aggregator_(aggregator), budget_(budget) {}

  void follow(const std::vector<Path>& paths) {
    for (const Path& path : paths) {
      for (const Trend& trend : trends(aggregator_, path, budget_)) {
        if (!widest_) {
          widest_ = {trend, trend};
        } else if (sign(trend.limit - widest_->low.limit) == -1) {
          widest_->low = trend;
        } else if (sign(trend.limit - widest_->high.limit) == 1) {
          widest_->high = trend;
        }
      }
    }
  }

  [[nodiscard]] const std::optional<Divergence>& widest() const { return widest_; }
  [[nodiscard]] bool exceeds(const Real& tolerance) const {
    return widest_ && sign(widest_->error() - tolerance) == 1;
  }

 private:
  const Tree& aggregator_;
  Budget& budget_;
  std::optional<Divergence> widest_;
};

Convergence refuted(const Spread& spread) {
  return {.converges = Answer::no, .divergence = spread.widest()};
}

}  // namespace

Path line(const Counts& start, const Counts& step) {
  return {Polynomial(real_of(start[0])) + power_of_t(1, real_of(step[0])),
          Polynomial(real_of(start[1])) + power_of_t(1, real_of(step[1]))};
}

std::string describe(const Path& path) {
  const AxisNames names{"", "t"};
  return fmt::format("({}, {})", to_string(path[0], names), to_string(path[1], names));
}

Pieces tails(const Tree& tree, const Path& path, Budget& budget) {
  const Tree along = at(tree, tree_of(path[0]), tree_of(path[1]));
  Pieces pieces = pieces_of(along, {ray({1, 0}, {1, 0})}, budget);
  std::erase_if(pieces, [](const Piece& piece) { return piece.region.finite(); });
  return pieces;
}

std::vector<Trend> trends(const Tree& tree, const Path& path, Budget& budget) {
  std::vector<Trend> found;
  for (const Piece& tail : tails(tree, path, budget)) {
    const std::optional<Limit> limit = limit_of(tail.value, Regime(), budget);
    if (tail.certain && limit && limit->infinite == 0) {
      const std::uint64_t period = tail.region.direction()[0];
      const Substitution slower{{n0_axis, line({tail.region.base[0] % period, 0}, {period, 0})[0]}};
      found.push_back({{substitute(path[0], slower, budget), substitute(path[1], slower, budget)},
                       limit->value});
    }
  }
  return found;
}

Convergence convergence(const Tree& aggregator, const Pieces& pieces, Budget& budget,
                        const Real& tolerance, Limits limits) {
  Spread interior(aggregator, budget);
  interior.follow({line({}, {9, 1}), line({}, {1, 9}), line({}, {1, 1})});
  if (interior.exceeds(tolerance)) {
    return refuted(interior);
  }
  if (interior.widest() && has_interior_limit(pieces, interior.widest()->low.limit, budget) &&
      (limits == Limits::interior || (has_edge_limits(aggregator, pieces, 0, budget) &&
                                      has_edge_limits(aggregator, pieces, 1, budget)))) {
    return {.converges = Answer::yes, .limit = interior.widest()->low.limit};
  }
  for (const std::vector<Path>& paths : {rays_through(pieces), curves(), critical_rays(pieces)}) {
    interior.follow(paths);
    if (interior.exceeds(tolerance)) {
      return refuted(interior);
    }
  }
  for (std::size_t axis = 0; axis < 2 && limits == Limits::all; ++axis) {
    for (const std::uint64_t index : periodic_lines(pieces, axis)) {
      Spread along(aggregator, budget);
      along.follow({edge(axis, index)});
      if (along.exceeds(tolerance)) {
        return refuted(along);
      }
    }
  }
  return {};
}

}  // namespace aggcheck::aggregators
