// Which encodings an aggregator has that add the child without a side effect.
#pragma once

#include "engine/aggregators/classification/convergence.hpp"
#include "engine/aggregators/classification/exactness.hpp"
#include "engine/aggregators/classification/mechanism.hpp"
#include "engine/algebra/figure.hpp"

namespace aggcheck::aggregators {

/// `approximate` means within any epsilon, uniformly in the counts.
enum class Level { exact, approximate, no, unknown };

[[nodiscard]] std::string to_string(Level level);

struct Finding {
  Level level = Level::unknown;
  /// A sentence without a final stop.
  std::string reason;
};

struct Classification {
  Finding without_quantifiers;
  Finding with_quantifiers;
  /// At least as good as with quantifiers, and never `no`. Here `approximate` does not rule out an
  /// exact encoding: it says that none is known.
  Finding with_hidden;
  /// The same with a hidden order, and at least as good.
  Finding with_order;
  /// Without hidden predicates.
  Finding with_size_weights;
  Saturation saturation;

  /// What an encoding is built from.
  Convergence convergence;
  Exactness exactness;
  std::optional<Mechanism> mechanism;
};

/// The aggregator is taken to be a probability at all counts; see `check_range`. What a limit
/// leaves open is `unknown`. Only a timeout throws.
[[nodiscard]] Classification classify(const Tree& aggregator, Budget& budget);

/// The same for the odds of a model, as in Verdict::aggregator.
[[nodiscard]] Classification classify(const Piecewise<Odds>& odds, Budget& budget);

/// The two sequences, their limits and the error that no encoding can beat, as a sentence.
[[nodiscard]] std::string describe(const Divergence& divergence);

}  // namespace aggcheck::aggregators
