// An aggregator as a short table of cells, which is what an encoding spells out.
#pragma once

#include "engine/aggregators/classification/pieces.hpp"

namespace aggcheck::aggregators {

struct Tile {
  Cell cell;
  /// Which of the given formulas the aggregator follows on the cell. If none, it is `probability`.
  std::optional<std::size_t> formula;
  Real probability;
};

/// Tiles that partition `within`, but for the empty population, each proved to be within the
/// tolerance of the aggregator. The outermost comes first, and starts as early as it can. Nothing
/// if none are found. Throws BudgetExceeded if there are too many.
[[nodiscard]] std::optional<std::vector<Tile>> tile(const Tree& aggregator,
                                                    const std::vector<Tree>& formulas,
                                                    const Real& tolerance, const Cell& within,
                                                    Budget& budget);

/// Whether it is proved to lie from 0 to 1. One with parameters must reach neither, since a weight
/// is its log.
[[nodiscard]] bool is_probability(const Real& number);

}  // namespace aggcheck::aggregators
