// From an aggregator to a model file that encodes it without a side effect.
#pragma once

#include "engine/aggregators/classification/classification.hpp"

namespace aggcheck::aggregators {

struct Names {
  std::string parent = "A";
  std::string domain = "person";
  std::string child = "B";
  std::string hidden = "N";
};

struct Wishes {
  Names names;
  /// What the first comment calls the aggregator.
  std::string title;
  /// Lines such as `#param w` that the weights of the aggregator need.
  std::string preamble;
  /// A positive bound on the error in P(B = 1), used only if no exact encoding is allowed.
  std::optional<Real> epsilon;
  bool allow_hidden = false;
};

struct Encoding {
  /// A complete model file in the native syntax, with comments.
  std::string text;
  /// Whether the aggregator is matched at all counts, and not only within epsilon.
  bool exact = true;
  bool hidden = false;
  /// The encoding's own least S; absent with a hidden predicate.
  std::optional<std::uint64_t> saturation;
};

struct Synthesis {
  /// `no`: it is proved that no encoding without hidden predicates meets the wishes, and none is
  /// known with them if they are allowed.
  Answer found = Answer::undecided;
  /// Present exactly with `yes`. The engine has proved it dependent and compared it with the
  /// aggregator at all counts.
  std::optional<Encoding> encoding;
  /// Otherwise why there is none, and which flags would give one: sentences without a final stop.
  std::string reason;
  std::vector<std::string> options;
  Classification classification;
};

/// Throws LimitReached if the encoding is too large to build or to check.
[[nodiscard]] Synthesis synthesize(const Tree& aggregator, const Wishes& wishes, Budget& budget);

/// The same for the odds of a model, as in Verdict::aggregator.
[[nodiscard]] Synthesis synthesize(const Piecewise<Odds>& odds, const Wishes& wishes,
                                   Budget& budget);

}  // namespace aggcheck::aggregators
