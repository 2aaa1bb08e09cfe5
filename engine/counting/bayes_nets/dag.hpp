// The graph of a net's nodes, with an edge from each parent or guard to its child.
#pragma once

#include <vector>

#include "formulas/nets/net.hpp"

namespace aggcheck {

/// The node and all nodes that it depends on.
[[nodiscard]] std::vector<PredicateId> ancestry(const Net& net, PredicateId node);

}  // namespace aggcheck
