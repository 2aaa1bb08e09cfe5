// An encoding is trusted only as far as the engine confirms it, from its text.
#pragma once

#include "engine/aggregators/synthesis/synthesis.hpp"

namespace aggcheck::aggregators {

struct Verification {
  Answer dependent = Answer::undecided;
  /// Whether its aggregator is within the tolerance of the wanted one at all counts.
  Answer matches = Answer::undecided;
  std::optional<std::uint64_t> saturation;
};

/// The text has one unary parent and one propositional child, and may have hidden predicates.
/// Throws LimitReached if a limit keeps the engine from a verdict.
[[nodiscard]] Verification verify(const std::string& text, const Tree& aggregator,
                                  const Real& tolerance, const Names& names, Budget& budget);

/// The aggregator of such a text, which ends with a line break, once its hidden predicates are
/// summed out. Throws OutsideFragment if they have no closed form.
[[nodiscard]] Tree summed_aggregator(const std::string& text, const Names& names, Budget& budget);

}  // namespace aggcheck::aggregators
