// What a node of a specification means: some counted formulas, and a probability in their counts.
#pragma once

#include <optional>
#include <vector>

#include "formulas/aggregators/tree.hpp"
#include "formulas/logic/importer.hpp"
#include "formulas/matching/circuit.hpp"
#include "formulas/numbers/weights.hpp"
#include "formulas/syntax/specification.hpp"

namespace aggcheck {

/// The probability that one ground child has the value that it has.
///
/// The first counts say, with 0 or 1, that the child has each value and no other. Then come n0 and
/// n1 or the instances of each row, and then the 0 or 1 of each threshold.
struct Law {
  PredicateId child = 0;
  std::size_t values = 0;
  std::size_t counts = 0;
  Circuit circuit;
  /// Absent if there is no circuit for it, as for `mod(n1, 2)` or `n1 > n0`.
  std::optional<Circuit::Ratio> probability;
  std::optional<aggregators::Tree> aggregator;
  /// The aggregator's value when its guard admits no instance.
  std::optional<Real> fallback;
  /// Each value has a positive probability, whatever the parents are.
  bool positive = false;
  Span span;
};

/// Appends the node's counted factors. The variables of each begin with the child's index, and
/// those of the first are just that.
[[nodiscard]] Law law_of(const SpecNode& node, const Weights& weights, Importer& importer,
                         std::vector<Factor>& factors, Budget& budget);

/// Nothing where it is undefined or cannot be worked out.
[[nodiscard]] std::optional<Real> probability_at(const Law& law, const std::vector<Real>& counts,
                                                 Budget& budget);

}  // namespace aggcheck
