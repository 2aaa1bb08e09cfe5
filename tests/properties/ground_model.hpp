// A model that the program wrote, weighed by the oracle's grounding. Its weights can be any
// numbers, so they are floating-point here, at one value of each parameter.
#pragma once

#include <vector>

#include "formulas/syntax/model.hpp"
#include "oracle/world.hpp"

namespace aggcheck::properties {

class GroundModel {
 public:
  /// Adds the oracle's own statements.
  void add(const oracle::Model& model, const oracle::Settings& settings = {});
  /// Adds those of a file, whose names must all be in the vocabulary.
  void add(const Model& model, const oracle::Vocabulary& vocabulary);

  [[nodiscard]] long double weigh(const oracle::World& world, oracle::Effort& effort) const;

  /// The weight of each assignment to the children, with the hidden predicates summed out.
  [[nodiscard]] std::vector<long double> by_children(oracle::World& world,
                                                     oracle::Effort& effort) const;

 private:
  void add(oracle::Formula formula, std::optional<long double> weight, bool distinct);

  /// Each counts its true groundings, in tenths.
  std::vector<oracle::Grounder> counters_;
  std::vector<long double> weights_;
};

/// The vocabulary with those hidden predicates of the model that it lacks.
[[nodiscard]] oracle::Vocabulary with_hidden_of(oracle::Vocabulary vocabulary, const Model& model);

}  // namespace aggcheck::properties
