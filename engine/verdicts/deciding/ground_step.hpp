// From ground worlds that break a claim to a step of a derivation.
#pragma once

#include "engine/verdicts/deciding/derivation.hpp"
#include "engine/verdicts/deciding/ground_weights.hpp"

namespace aggcheck {

struct GroundFault {
  Fault fault = Fault::side_effect;
  /// Two for a side effect, otherwise one.
  std::vector<GroundWorld> worlds;
  /// The factors in which it shows.
  GroundPositions factors;
  /// Enough to show it.
  long precision = 256;
};

/// The step without its problem and its sizes. Its propositions are the atoms that are not summed.
[[nodiscard]] Step ground_step(const GroundFault& fault, GroundWeights& weights,
                               const Vocabulary& vocabulary, Budget& budget);

}  // namespace aggcheck
