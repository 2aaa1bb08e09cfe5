// How much a side effect matters, as the reports tell it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/verdicts/distortion/plan.hpp"

namespace aggcheck {

struct HarmRow {
  Point sizes;
  distortion::Bounds distortion;
  /// Of the one unary parent, over a uniform base; absent when every g is zero.
  std::optional<Ball> marginal;
};

/// The formulas that add most to the upper bound.
struct Culprit {
  distortion::Share share;
  Point sizes;
  /// How many other groups of formulas were bounded, and how many of them may add anything.
  std::size_t others = 0;
  std::size_t others_at_fault = 0;
};

/// The probability of one of the base's atoms, without the addition and with it.
struct Shift {
  std::string atom;
  Ball before;
  /// Absent if the addition leaves no world.
  std::optional<Ball> after;
};

/// Each list goes as far as its steps did.
struct Harm {
  std::vector<HarmRow> rows;
  /// With one unary parent and one propositional child: the same without the base, with marginals.
  std::vector<HarmRow> uniform;
  /// That of the parent.
  DomainId population = 0;
  std::optional<Culprit> culprit;
  std::vector<Shift> shifts;
  Point sizes_of_shifts;
};

/// The answer to whether the distortion is at most a limit at each of some sizes.
struct Tolerance {
  Real limit;
  /// The least and the greatest size of each population.
  Box span;
  /// Whether the sizes are all of those in the span, and not just its diagonal.
  bool fills_span = true;
  Answer holds = Answer::undecided;
  /// Of the greatest distortion over the sizes.
  distortion::Bounds distortion;
  /// With `no`, where the lower bound is reached; otherwise, the upper one.
  Point worst;
  /// If a model with nearby weights is proved to match the specification: how far the log of a
  /// conditional probability can be from the specified one, at these sizes.
  std::optional<Ball> match_error;
  /// Whether that is within the limit.
  bool covers_match = false;
};

}  // namespace aggcheck
