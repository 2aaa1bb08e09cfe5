// Any conditional that formulas define on one unary parent, without a side effect.
//
// The added predicates get one copy for each k from 0 to n, whose formulas read "is among the first
// k of a hidden order" for the parent. The children repeat the copy with k = n1, once the true
// parents are sorted to the front. So g is n! times the product of the old g over all splits of n.
#pragma once

#include <optional>

#include "engine/aggregators/synthesis/encoder.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck::aggregators {

struct Copies {
  /// Its child is the first one.
  Site site;
  /// It takes the place of the addition and its hidden predicates.
  Encoding encoding;
  /// False if a hard formula that does not bear on the children was left out.
  bool total = true;
};

/// Nothing unless the formulas that bear on the children have one parent, which is unary, and name
/// no member of its population.
[[nodiscard]] std::optional<Copies> copies_of(const PosedQuestion& posed);

}  // namespace aggcheck::aggregators
