// From the lines of a net to a specification.
#pragma once

#include "formulas/nets/net_names.hpp"

namespace aggcheck {

/// Whether a predicate may be without a node.
enum class Inputs { allowed, refused };

/// The nodes, each after its parents. Throws InputError for bad input, such as a cycle. Whether the
/// numbers are probabilities depends on the parameters' values; see weights_with.
[[nodiscard]] Specification resolve_net(const NetText& text, NetNames& names, Inputs inputs);

}  // namespace aggcheck
