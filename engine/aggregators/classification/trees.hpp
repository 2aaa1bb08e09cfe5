// The engine's functions of the counts as aggregator expressions, so that one analysis serves for
// what a user writes and for what a model defines.
#pragma once

#include <map>

#include "engine/aggregators/classification/region.hpp"
#include "formulas/aggregators/tree.hpp"

namespace aggcheck::aggregators {

/// What each axis counts. Any other axis is taken to be zero. A size in a weight is taken to be n,
/// so it must be that of the parent's population.
using Meanings = std::map<AxisId, Tree>;

/// n0 and n1 on their own axes.
[[nodiscard]] Meanings counts_on_axes();

[[nodiscard]] Tree tree_of(const Polynomial& polynomial,
                           const Meanings& meanings = counts_on_axes());
[[nodiscard]] Tree tree_of(const Piecewise<ClosedForm>& function, const Meanings& meanings);

/// P(B = 1). Where the odds are undefined, any value will do, and it has that of the interior.
[[nodiscard]] Tree tree_of(const Piecewise<Odds>& odds);

/// `sigmoid(d(n))`, for a polynomial whose variable is on the axis of n0.
[[nodiscard]] Tree sigmoid_of_size(const Polynomial& d);

}  // namespace aggcheck::aggregators
