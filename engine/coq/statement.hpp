// The file that a referee compares with the model: it imports Semantics.v alone and defines
// `claim`.
#pragma once

#include "engine/coq/claim.hpp"

namespace aggcheck::coq {

/// That the claim holds for all values of the parameters, or that it fails for some.
[[nodiscard]] std::string statement_text(const Claim& claim, bool holds);

}  // namespace aggcheck::coq
