// Does a model give its children the conditional distribution that is specified, or that another
// model gives them?
#pragma once

#include <optional>

#include "engine/verdicts/deciding/counterexample.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

/// One assignment to which the two sides give different probabilities.
struct Mismatch {
  /// Of each population that is not fixed, and their sum.
  std::vector<std::pair<std::string, std::uint64_t>> sizes;
  std::uint64_t size = 0;
  /// Whether it is proved that no mismatch has fewer individuals.
  bool smallest = true;
  /// What the children depend on: inputs, and earlier children that are themselves as specified.
  World inputs;
  Literals children;
  /// The probability of these children given these inputs. It is absent on a side that makes the
  /// inputs impossible. The reference is the specification, or the old model.
  std::optional<Real> model;
  std::optional<Real> reference;
  /// Values of the parameters at which they differ.
  Valuation parameters;
};

struct MatchOutcome {
  Answer matches = Answer::undecided;
  /// Present unless undecided.
  std::optional<Step> proof;
  /// Present exactly with `no`.
  std::optional<Mismatch> mismatch;
  Obstacle obstacle;
};

/// For a question with a specification, or one that compares two conditionals. Never throws for a
/// limit: the answer is then undecided and names it. It keeps the deadline of `budget`,
/// but has steps of its own, which grow with the number of children.
[[nodiscard]] MatchOutcome match_of(const PosedQuestion& posed, Budget& budget);

}  // namespace aggcheck
