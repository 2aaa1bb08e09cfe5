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

/// The model with each decimal weight that looks rounded replaced by a likely exact one: a number
/// of its specification, a log that encodes one, or a simple number. These are only guesses.
[[nodiscard]] Model unrounded(Model model, const Weights& weights);

}  // namespace aggcheck
