// The aggregators of a specification's nodes.
#pragma once

#include "formulas/aggregators/tree.hpp"
#include "formulas/numbers/weights.hpp"
#include "formulas/syntax/specification.hpp"

namespace aggcheck {

/// Of a node whose law is an aggregator, with the parameters as `weights` has them.
[[nodiscard]] aggregators::Tree aggregator_of(const SpecNode& node, const Weights& weights);

namespace aggregators {

/// Whether the aggregator has a parameter that is given no value.
[[nodiscard]] bool has_parameters(const Expression& aggregator, const Weights& weights);

}  // namespace aggregators

}  // namespace aggcheck
