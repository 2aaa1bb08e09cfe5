// The aggregators of a specification's nodes.
#pragma once

#include "formulas/aggregators/tree.hpp"
#include "formulas/numbers/weights.hpp"
#include "formulas/syntax/specification.hpp"

namespace aggcheck {

/// Of a node whose law is an aggregator, with the parameters as `weights` has them.
[[nodiscard]] aggregators::Tree aggregator_of(const SpecNode& node, const Weights& weights);

}  // namespace aggcheck
