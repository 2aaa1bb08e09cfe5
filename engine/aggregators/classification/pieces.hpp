// An expression, cut into pieces on each of which it is one formula without choices.
#pragma once

#include "engine/aggregators/classification/value.hpp"
#include "formulas/aggregators/tree.hpp"

namespace aggcheck::aggregators {

struct Piece {
  Region region;
  Value value;
  /// If false, the expression has this value on some part of the region, perhaps an empty one. What
  /// is proved of all pieces holds of the expression, but only a certain piece can refute.
  bool certain = true;
};

using Pieces = std::vector<Piece>;

/// At each point of the regions, the expression has the value of some piece that holds the point.
[[nodiscard]] Pieces pieces_of(const Tree& tree, const std::vector<Region>& regions,
                               Budget& budget);

/// Nothing if the expression is undefined there, or a sign in it cannot be settled.
[[nodiscard]] std::optional<Real> value_at(const Tree& tree, const Counts& counts, Budget& budget);

/// The counts at which an aggregator must be looked at: one row is enough for a function of n.
[[nodiscard]] std::vector<Region> domain_of(const Tree& aggregator);

}  // namespace aggcheck::aggregators
