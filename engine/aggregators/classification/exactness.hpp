// The criterion for an exact encoding. Far out, the factor g of a dependent encoding is a sum of
// one or two fixed classes. So the aggregator is (a) constant on each unbounded cell, or (b)
// sigmoid(d(n)) or sigmoid(-d(n)) on each, for one polynomial d.
#pragma once

#include "engine/aggregators/classification/pieces.hpp"

namespace aggcheck::aggregators {

struct Exactness {
  Answer exact = Answer::undecided;
  /// With `yes`, in case (b): d, which is not constant. Its variable is on the axis of n0.
  std::optional<Polynomial> log_odds;
  /// With `no`: a sentence without a final stop.
  std::string reason;
};

/// For the pieces of an aggregator that converges. Its limits then leave just one constant, or one
/// sign of d, for each row, each column and the interior.
[[nodiscard]] Exactness exactness(const Pieces& pieces, Budget& budget);

}  // namespace aggcheck::aggregators
