// From a specification without inputs to the nodes of a net.
#pragma once

#include "formulas/nets/net.hpp"
#include "formulas/nets/net_names.hpp"

namespace aggcheck {

/// Fills in the nodes of a net that has its model, its vocabulary and its weights.
void add_nodes(Net& net, const NetNames& names);

}  // namespace aggcheck
