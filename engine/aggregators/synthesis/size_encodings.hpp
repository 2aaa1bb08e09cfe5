// Encodings of saturated aggregators by weights that depend on the size. On each row, on each
// column and in the interior the aggregator is a function p of n, and the child's two values get
// the weights log(p) and log(1-p). So g is 1.
#pragma once

#include <optional>

#include "engine/aggregators/synthesis/encoder.hpp"

namespace aggcheck::aggregators {

/// The aggregator is `saturation`-saturated. Nothing if the site does not count the whole of one
/// population, or if some p is not one formula from some size on, as with `n % 2`.
[[nodiscard]] std::optional<Encoding> encode_with_size_weights(const Tree& aggregator,
                                                               std::uint64_t saturation,
                                                               const Site& site, Budget& budget);

}  // namespace aggcheck::aggregators
