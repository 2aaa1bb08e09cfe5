// The identity lemma at work: g on an unbounded cell beside the value that the sizes have
// elsewhere, one class of terms at a time.
#pragma once

#include <optional>
#include <vector>

#include "engine/pipeline/analysis.hpp"

namespace aggcheck {

/// The terms that grow as `exp(exponent)`, by their coefficients on the two sides.
struct GrowthClass {
  Polynomial exponent;
  Polynomial in_cell;
  Polynomial in_reference;
  Answer cancels = Answer::undecided;
};

struct GrowthComparison {
  /// The cell, with each bounded count at its least value.
  Box slice;
  ClosedForm form;
  /// The function that the analysis accepted for large sizes, and the same in the slice's counts.
  ClosedForm of_size;
  ClosedForm reference;
  std::vector<GrowthClass> classes;
  /// The counts that go to infinity. On the path, each grows as a high power of the next.
  std::vector<AxisId> growing;
  /// The class that outgrows all others on that path, and the one that does so among those that
  /// do not cancel. Each is absent where that depends on the parameters.
  std::optional<std::size_t> dominant;
  std::optional<std::size_t> dominant_remainder;
};

/// Nothing if the cell is bounded or the analysis accepted no value for its large sizes.
[[nodiscard]] std::optional<GrowthComparison> compare_growth(const Analysis& analysis,
                                                             const Box& cell, Budget& budget);

/// Of the cells on which a refuted claim compares g, one of the first where a class remains.
[[nodiscard]] std::optional<GrowthComparison> lasting_difference(const Analysis& analysis,
                                                                 Budget& budget);

}  // namespace aggcheck
