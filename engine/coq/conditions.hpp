// What a statement has to assume of the parameters, besides their ranges.
#pragma once

#include "engine/coq/claim.hpp"

namespace aggcheck::coq {

/// The logarithms, reciprocals and roots in the weights whose operands have parameters and are not
/// plainly of the right sign. A verdict is about the values at which all weights are defined.
[[nodiscard]] std::vector<Expression> doubtful_terms(const Claim& claim);

}  // namespace aggcheck::coq
