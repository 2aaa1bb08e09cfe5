// The weight of one ground world, with the summed atoms eliminated.
#pragma once

#include <optional>
#include <vector>

#include "formulas/logic/ground_problem.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck::proofs {

struct WeightedFormula {
  /// In the ground problem's graph.
  Node formula;
  /// Its factor where it is true; absent if it is hard.
  std::optional<Ball> factor;
};

/// The mean of the formulas' product over the values of their atoms; nothing if no values satisfy
/// the hard ones. Atoms of lower rank are taken first, which changes only the time.
[[nodiscard]] std::optional<Ball> mean_weight(GroundProblem& ground,
                                              const std::vector<WeightedFormula>& formulas,
                                              const std::vector<std::size_t>& ranks, long precision,
                                              Budget& budget);

}  // namespace aggcheck::proofs
