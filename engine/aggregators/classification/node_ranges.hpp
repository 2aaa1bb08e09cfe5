// Are the aggregators of a specification probabilities?
#pragma once

#include "formulas/budget.hpp"
#include "formulas/numbers/weights.hpp"
#include "formulas/syntax/specification.hpp"

namespace aggcheck {

/// Throws InputError, with the counts, if a node's aggregator is proved to be undefined or outside
/// [0,1] at some. Otherwise, says whether it is proved that none is.
bool check_specification(const Specification& specification, const Weights& weights,
                         Budget& budget);

}  // namespace aggcheck
