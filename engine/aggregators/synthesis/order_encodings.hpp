// Exact encodings with a hidden order. Formulas along the order tell which case of a recipe
// applies, and the child is a function of that and of hidden coins.
#pragma once

#include <optional>

#include "engine/aggregators/synthesis/encoder.hpp"

namespace aggcheck::aggregators {

/// Nothing if the aggregator has no recipe, if the site counts tuples, or if a selector under a
/// guard may pick nobody.
[[nodiscard]] std::optional<Encoding> encode_with_order(const Tree& aggregator, const Site& site,
                                                        Budget& budget);

}  // namespace aggcheck::aggregators
