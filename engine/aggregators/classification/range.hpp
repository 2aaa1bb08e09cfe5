// Is an expression a probability at all counts?
#pragma once

#include "engine/aggregators/classification/pieces.hpp"

namespace aggcheck::aggregators {

/// Throws InputError, with the counts, if the expression is undefined or outside [0,1] at some
/// counts with n >= 1. Otherwise, says whether it is proved that there are none.
[[nodiscard]] bool check_range(const Tree& aggregator, Budget& budget);

}  // namespace aggcheck::aggregators
