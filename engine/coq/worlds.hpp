// A refutation as a `counterexample` of Refuting.v: two worlds, atom by atom.
#pragma once

#include "engine/coq/claim.hpp"
#include "engine/verdicts/deciding/counterexample.hpp"

namespace aggcheck::coq {

/// Throws NotCovered if the worlds are too large for Coq to sum over.
[[nodiscard]] std::string worlds_code(const Claim& claim, const Step& refutation,
                                      const Counterexample& counterexample, Budget& budget);

}  // namespace aggcheck::coq
