// A child's probability over as few axes as it needs, and its cases.
#pragma once

#include <set>

#include "engine/pipeline/product_form/product_form.hpp"
#include "engine/verdicts/describing/chances.hpp"

namespace aggcheck::describing {

struct Reduction {
  Chances chances;
  /// The points that stand for some world in which the child has a probability.
  Condition possible;
  std::size_t axes = 0;
  /// The formulas rule out some values of the parents.
  bool partial = false;
  /// The propositions that matter.
  std::vector<AxisId> propositions;
  /// The counts that matter, each with the parent types that it adds up.
  std::map<AxisId, std::set<AxisId>> counts;
};

/// `child` is the axis of a summed proposition. Throws OutsideFragment without a closed form.
[[nodiscard]] Reduction reduction_of(const ProductForm& product, AxisId child, Budget& budget);

struct Row {
  Box cell;
  Chance chance;
};

/// Disjoint rows that cover the possible points. A lone row has no limits.
[[nodiscard]] std::vector<Row> rows_of(const Reduction& reduction, Budget& budget);

}  // namespace aggcheck::describing
