// From the text of an aggregator to its tree.
#pragma once

#include "formulas/aggregators/tree.hpp"

namespace aggcheck::aggregators {

/// The span of the result is the whole expression. Throws InputError for a malformed text; whether
/// the values are probabilities is not looked at here.
[[nodiscard]] Tree read_aggregator(Source source);

}  // namespace aggcheck::aggregators
