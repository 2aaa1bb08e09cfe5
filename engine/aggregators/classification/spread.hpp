// What weights that depend on the size can encode, without hidden predicates.
//
// They give each cell any function of n, so the exact encodings are the saturated aggregators. An
// aggregator is near one of those exactly when its spread over the splits of one n with
// n0, n1 >= S tends to zero as S grows.
#pragma once

#include "engine/aggregators/classification/classification.hpp"

namespace aggcheck::aggregators {

/// `found` must have the saturation, the convergence and the finding with quantifiers.
[[nodiscard]] Finding with_size_weights(const Tree& aggregator, const Classification& found,
                                        Budget& budget);

/// Why no such encoding is within epsilon, if that is proved: a sentence without a final stop.
[[nodiscard]] std::optional<std::string> spread_beyond(const Tree& aggregator, const Real& epsilon,
                                                       Budget& budget);

}  // namespace aggcheck::aggregators
