// How far a model with rounded weights can be from its specification.
#pragma once

#include <optional>
#include <vector>

#include "engine/algebra/box.hpp"
#include "formulas/numbers/ball.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck::distortion {

struct NearMatch {
  /// At each of the sizes, every conditional probability of the children is within a factor
  /// e^error of the specified one.
  Ball error;
  /// Whether the exact model is proved dependent too. The error then bounds the distortion.
  bool is_dependent = false;
};

/// Nothing unless some weights look rounded, and the model is proved to match with exact ones in
/// their place. It keeps the deadline of `budget`, but has steps of its own.
[[nodiscard]] std::optional<NearMatch> near_match(const PosedQuestion& posed,
                                                  const std::vector<Point>& sizes,
                                                  const Budget& budget);

}  // namespace aggcheck::distortion
