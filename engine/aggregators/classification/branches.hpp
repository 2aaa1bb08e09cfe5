// An expression as a list of cases. Unlike a piece, which is a region, a branch is told by the few
// comparisons and remainders that the expression itself asks for, so formulas can spell it out.
#pragma once

#include <vector>

#include "engine/aggregators/classification/premises.hpp"

namespace aggcheck::aggregators {

struct Branch {
  Premise premise;
  /// It is `unknown` if a choice could not be put as a premise.
  Value value;
};

using Branches = std::vector<Branch>;

/// Wherever n >= 1 and the expression is defined, just one of the premises holds.
[[nodiscard]] Branches branches_of(const Tree& tree, Budget& budget);

}  // namespace aggcheck::aggregators
