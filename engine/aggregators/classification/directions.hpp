// Guesses at the directions in which an aggregator has an unusual limit. Floating point is safe
// here: a guess only chooses a ray, and the limit along it is then found exactly.
#pragma once

#include "engine/aggregators/classification/value.hpp"

namespace aggcheck::aggregators {

/// Steps along which the leading terms of a coefficient or an exponent cancel, or are extreme.
[[nodiscard]] std::vector<Counts> critical_directions(const Value& value);

}  // namespace aggcheck::aggregators
