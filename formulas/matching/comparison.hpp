// The claim that a model gives its children the conditional distribution of a reference: a
// specification, or a second model.
//
// The children are varied, the hidden predicates summed and the inputs held. Let u be the product
// of the weighed factors, summed over the hidden atoms. Let r be the same for the reference
// factors, or else the product of the laws over all ground children. The claim: at every size, on
// the worlds that satisfy the given formulas, u = K * r for a positive K that does not change with
// the children. A given formula may mention children if u and r are both zero where it fails.
#pragma once

#include <memory>
#include <vector>

#include "formulas/matching/law.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

struct PlacedLaw {
  std::shared_ptr<const Law> law;
  /// Its counts are the factors from this position on.
  std::size_t first = 0;
};

struct Comparison {
  Problem problem;
  /// The reference is a specification.
  bool specified = true;
  std::vector<PlacedLaw> laws;
};

/// The model against its specification, or the two models of a `conditional` question. `sizes` is
/// one of its small sizes, or empty for the large ones. Throws OutsideFragment if the specification
/// is not one of the addition given the base.
[[nodiscard]] Comparison comparison_of(const PosedQuestion& posed, const KnownSizes& sizes,
                                       Budget& budget);

}  // namespace aggcheck
