// The numbers in which Weights.v writes every factor e^w as a quotient of polynomials.
#pragma once

#include "engine/coq/claim.hpp"

namespace aggcheck::coq {

/// The list of generators, as Coq text. Weights.v takes them for independent, so this throws
/// NotCovered where they may not be: it would miss a cancellation that the engine sees.
[[nodiscard]] std::string generators_of(const Claim& claim, const Weights& weights);

}  // namespace aggcheck::coq
