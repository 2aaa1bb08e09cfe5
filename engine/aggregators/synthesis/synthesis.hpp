// The cheapest encoding of an aggregator that has no side effect.
#pragma once

#include "engine/aggregators/classification/classification.hpp"
#include "engine/aggregators/synthesis/encoder.hpp"
#include "engine/aggregators/synthesis/verification.hpp"

namespace aggcheck::aggregators {

struct Wishes {
  /// A positive bound on the error in P(B = 1), used only if no exact encoding is allowed.
  std::optional<Real> epsilon;
  bool allow_hidden = false;
  /// Hidden relations that are orders. It comes with `allow_hidden`.
  bool allow_order = false;
  bool allow_size_weights = false;
  /// A bound on the instances of an average's guard, which may be added to the base.
  std::optional<std::uint64_t> at_most;
  /// The model is for a dialect that splits a weight over clauses; see `by_cases`.
  bool splits_weights = false;
};

/// An encoding that is still to pass the gate, or why there is none.
struct Design {
  /// `no`: it is proved that no encoding meets the wishes.
  Answer found = Answer::undecided;
  Encoding encoding;
  /// Zero if the encoding is exact.
  Real tolerance;
  /// What is encoded, if that is a table for all counts.
  Table table;
  /// The encoding is a table of the splits up to the site's bound.
  bool bounded = false;
  /// Why there is none, and which flags would give one: sentences without a final stop.
  std::string reason;
  std::vector<std::string> options;
  Classification classification;
};

/// Throws BudgetExceeded if the encoding is too large to build.
[[nodiscard]] Design design(const Tree& aggregator, const Site& site, const Wishes& wishes,
                            Budget& budget);

/// The comments that open the file of an encoding. `title` names the aggregator.
[[nodiscard]] Passage heading(const std::string& title, const Site& site, const Encoding& encoding,
                              const Real& tolerance);

/// The option of a refusal that a hidden order would lift.
inline constexpr const char* order_option =
    "--allow-order gives an exact encoding with a hidden order, at some n^2 hidden atoms";

/// The reason why an aggregator that has an encoding loses it under a guard.
inline constexpr const char* unbounded_guard =
    "its encoding would weigh a world by the number of instances that the guard admits. That side "
    "effect can be cancelled up to a bound, but the base is not proved to have one";

/// The text of a model with the encoding added.
[[nodiscard]] std::string text_with(Model model, const Encoding& encoding);

}  // namespace aggcheck::aggregators
