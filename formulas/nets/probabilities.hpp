// The numbers of a net, which must be probabilities.
#pragma once

#include "formulas/nets/net_text.hpp"

namespace aggcheck {

/// Those of the rows, the defaults and the frequencies.
[[nodiscard]] std::vector<const Expression*> probabilities_in(const NetText& text);

/// A parameter that is itself a probability of the net is held within [0,1]. The ranges are
/// narrowed in `text`.
[[nodiscard]] Weights weights_of_net(NetText& text,
                                     const std::map<std::string, std::string>& settings);

/// Throws InputError if the value is proved to lie outside [0,1].
[[nodiscard]] Real probability_of(const Expression& written, const Weights& weights);

}  // namespace aggcheck
