// A net as the specification of a model.
#pragma once

#include "formulas/nets/net_text.hpp"

namespace aggcheck {

/// Whether a model has the nodes of its specification already, or is the base that they go on.
enum class Nodes { in_model, to_be_added };

/// Gives the model at `owner` the specification in `text`, and the declarations that it needs. The
/// names are those of all the models, and then those that the net's own file declares, which are in
/// `net`. Throws InputError for bad input.
void attach_specification(const NetText& text, const Model& net, std::vector<Model>& models,
                          std::size_t owner, Nodes nodes);

}  // namespace aggcheck
