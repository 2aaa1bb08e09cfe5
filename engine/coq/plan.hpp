// A derivation as a `plan` of Plans.v.
#pragma once

#include "engine/coq/claim.hpp"
#include "engine/verdicts/deciding/derivation.hpp"

namespace aggcheck::coq {

/// `proof` is that of the question's `problem`. Throws NotCovered where Coq could not follow it.
[[nodiscard]] std::string plan_of(const Claim& claim, const Problem& problem, const Step& proof,
                                  Budget& budget);

}  // namespace aggcheck::coq
