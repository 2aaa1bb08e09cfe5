// A model for a specification, before it has passed the gate.
#pragma once

#include "engine/aggregators/compilation/foundation.hpp"
#include "engine/aggregators/synthesis/synthesis.hpp"

namespace aggcheck::aggregators {

struct DraftNode {
  /// As it was asked for.
  SpecNode node;
  Design design;
  /// Its `#spec` line states the table that is encoded, in the place of the aggregator.
  bool restated = false;
};

struct Draft {
  /// In the order of the specification, up to the first that has no encoding.
  std::vector<DraftNode> nodes;
  /// The hard formulas that `--at-most` adds to the base.
  std::vector<Statement> bounds;

  [[nodiscard]] bool complete() const { return nodes.back().design.found == Answer::yes; }
  [[nodiscard]] std::vector<Predicate> hidden() const;
  /// Whether the match may lie beyond what can be proved for all sizes: a node has a hidden order,
  /// counts tuples, combines many rows, or is a table up to a bound.
  [[nodiscard]] bool by_construction() const;
  /// The greatest error in one node's probability.
  [[nodiscard]] Real tolerance() const;
};

/// Each node gets the whole budget. Throws BudgetExceeded if an encoding is too large to build.
[[nodiscard]] Draft draft_of(const Foundation& foundation, const Wishes& wishes,
                             const Budget& budget);

enum class SpecLines { stated, left_out };

/// The text of a complete draft.
[[nodiscard]] std::string text_of(const Draft& draft, const Foundation& foundation,
                                  SpecLines lines);

/// Its number of hidden atoms, as a sentence without a final stop.
[[nodiscard]] std::string cost_of(const DraftNode& node);

/// Such as `Grade(s)`, without a functional argument.
[[nodiscard]] std::string child_of(const SpecNode& node);

}  // namespace aggcheck::aggregators
