#include "engine/aggregators/classification/tiling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "engine/aggregators/classification/convergence.hpp"
#include "engine/aggregators/classification/support.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck::aggregators {
namespace {

constexpr std::size_t most_tiles = 4000;
constexpr std::uint64_t farthest_start = std::uint64_t{1} << 32U;
constexpr std::size_t longest_spelling = 24;

using Test = std::function<bool(std::uint64_t)>;

/// The least number that passes a test which `passing` passes, and all between them too.
std::uint64_t least_passing(std::uint64_t low, std::uint64_t passing, const Test& passes) {
  if (low == passing || passes(low)) {
    return low;
  }
  for (std::uint64_t stride = 1; passing - low > 1; stride *= 2) {
    const std::uint64_t tried = passing - std::min(stride, (passing - low) / 2);
    if (passes(tried)) {
      passing = tried;
    } else {
      low = tried;
    }
    stride = std::min(stride, farthest_start);
  }
  return passing;
}

/// A decimal in place of a long number, far nearer to it than the tolerance asks.
Real rounded(const Real& probability, const Real& tolerance) {
  constexpr int margin = 1000;
  if (tolerance == Real() || probability.has_parameters() ||
      to_string(probability).size() <= longest_spelling) {
    return probability;
  }
  int digits = 1;
  Integer scale = 1;
  for (; sign(tolerance * Real(scale) - margin) == -1; ++digits) {
    scale = scale * 10;
  }
  // Adding one makes significant digits into decimal places.
  const std::optional<std::string> text = decimal(probability + 1, digits);
  return text ? Real(parse_decimal(*text).value() - 1) : probability;
}

class Tiler {
 public:
  Tiler(const Tree& aggregator, const std::vector<Tree>& formulas, const Real& tolerance,
        Budget& budget)
      : aggregator_(aggregator), formulas_(formulas), tolerance_(tolerance), budget_(budget) {}

  /// The largest tile that reaches the far end of the cell.
  std::optional<Tile> outermost(const Cell& cell) {
    std::optional<Tile> tile = at_far_end(cell);
    if (!tile) {
      return std::nullopt;
    }
    const Tree target = tile->formula ? formulas_[*tile->formula] : Tree(tile->probability);
    const std::optional<Cell> part = fitting_part(cell, misfit(aggregator_, target, tolerance_));
    if (!part) {
      return std::nullopt;
    }
    tile->cell = *part;
    return tile;
  }

 private:
  std::optional<Tile> at_far_end(const Cell& cell) {
    Counts start{};
    Counts step{};
    for (std::size_t axis = 0; axis < 2; ++axis) {
      start[axis] = cell[axis].bounded() ? cell[axis].high : cell[axis].low;
      step[axis] = cell[axis].bounded() ? 0 : 1;
    }
    const Path path = line(start, step);
    const auto vanishes = [&](const Piece& tail) {
      return vanishes_on(tail.value, tail.region, budget_) == Answer::yes;
    };
    for (std::size_t place = 0; place < formulas_.size(); ++place) {
      if (std::ranges::all_of(tails(aggregator_ - formulas_[place], path, budget_), vanishes)) {
        return Tile{.formula = place};
      }
    }
    const std::vector<Trend> found = trends(aggregator_, path, budget_);
    if (found.empty()) {
      return std::nullopt;
    }
    Real limit = rounded(simplify(found[0].limit), tolerance_);
    return Tile{.probability = std::move(limit)};
  }

  bool fits(const Cell& cell, const Tree& error) {
    const std::vector<Region> regions = inhabited(cell);
    // Most cells that do not fit show it at their corner, which is far cheaper to try.
    const auto fits_at_corner = [&](const Region& region) {
      const std::optional<Real> value = value_at(error, region.base, budget_);
      return value && is_zero(*value) == Answer::yes;
    };
    return std::ranges::all_of(regions, fits_at_corner) &&
           is_zero_on(error, regions, budget_) == Answer::yes;
  }

  /// Moves the unbounded sides out together until the rest fits, then each side back in by itself.
  std::optional<Cell> fitting_part(const Cell& cell, const Tree& error) {
    const auto from = [&](std::uint64_t start) {
      Cell part = cell;
      for (Interval& side : part) {
        side.low = side.bounded() ? side.high : std::max(side.low, start);
      }
      return part;
    };
    const Test fits_from = [&](std::uint64_t start) { return fits(from(start), error); };
    std::uint64_t start = 0;
    for (; !fits_from(start); start = 2 * start + 1) {
      if (start > farthest_start || (cell[0].bounded() && cell[1].bounded())) {
        return std::nullopt;
      }
    }
    Cell part = from(least_passing(start / 2, start, fits_from));
    for (std::size_t axis = 0; axis < 2; ++axis) {
      part[axis].low = least_passing(cell[axis].low, part[axis].low, [&](std::uint64_t low) {
        Cell wider = part;
        wider[axis].low = low;
        return fits(wider, error);
      });
    }
    return part;
  }

  const Tree& aggregator_;
  const std::vector<Tree>& formulas_;
  const Real& tolerance_;
  Budget& budget_;
};

}  // namespace

std::optional<std::vector<Tile>> tile(const Tree& aggregator, const std::vector<Tree>& formulas,
                                      const Real& tolerance, const Cell& within, Budget& budget) {
  Tiler tiler(aggregator, formulas, tolerance, budget);
  std::vector<Tile> tiles;
  std::vector<Cell> left{within};
  while (!left.empty()) {
    const Cell cell = left.back();
    left.pop_back();
    if (inhabited(cell).empty()) {
      continue;
    }
    if (tiles.size() == most_tiles) {
      throw BudgetExceeded("encoding-size",
                           fmt::format("the encoding needs more than {} cells", most_tiles));
    }
    const std::optional<Tile> outer = tiler.outermost(cell);
    if (!outer) {
      return std::nullopt;
    }
    tiles.push_back(*outer);
    const Cell& taken = outer->cell;
    if (taken[1].low > cell[1].low) {
      left.push_back({cell[0], Interval{cell[1].low, taken[1].low - 1}});
    }
    if (taken[0].low > cell[0].low) {
      left.push_back({Interval{cell[0].low, taken[0].low - 1}, taken[1]});
    }
  }
  return tiles;
}

bool is_probability(const Real& number) {
  return sign(number).value_or(-1) >= 0 && sign(Real(1) - number).value_or(-1) >= 0;
}

}  // namespace aggcheck::aggregators
