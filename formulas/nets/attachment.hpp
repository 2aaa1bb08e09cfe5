// A net as the specification of a model.
#pragma once

#include "formulas/nets/net_text.hpp"

namespace aggcheck {

/// Gives the model at `owner` the specification in `text`, and the declarations that it needs. The
/// names are those of all the models, and then those that the net's own file declares, which are in
/// `net`. Throws InputError for bad input.
void attach_specification(const NetText& text, const Model& net, std::vector<Model>& models,
                          std::size_t owner);

}  // namespace aggcheck
