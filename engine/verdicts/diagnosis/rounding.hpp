// Weights that look like rounded versions of the ones that would make a model dependent.
#pragma once

#include <vector>

#include "engine/verdicts/deciding/derivation.hpp"

namespace aggcheck {

struct Rounding {
  /// The weight as it is written.
  Span written;
  Expression exact;
};

/// Replacements, each within one unit of the last digit written, with which the question's answer
/// is proved to be yes; none if none are found. Floating point only proposes them.
[[nodiscard]] std::vector<Rounding> rounded_weights(const PosedQuestion& posed, Budget& budget);

}  // namespace aggcheck
