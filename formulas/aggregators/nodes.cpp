#include "formulas/aggregators/nodes.hpp"

#include <algorithm>

#include "formulas/aggregators/reader.hpp"

namespace aggcheck {

aggregators::Tree aggregator_of(const SpecNode& node, const Weights& weights) {
  return aggregators::tree_of(std::get<NodeAggregator>(node.law).probability, weights.bindings());
}

bool aggregators::has_parameters(const Expression& aggregator, const Weights& weights) {
  if (aggregator.kind == Expression::Kind::parameter) {
    const auto found = weights.bindings().find(aggregator.parameter);
    return found != weights.bindings().end() && found->second.has_parameters();
  }
  return std::ranges::any_of(aggregator.operands, [&](const Expression& operand) {
    return has_parameters(operand, weights);
  });
}

}  // namespace aggcheck
