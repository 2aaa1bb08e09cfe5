// Whether a claim speaks of any world. No acceptance rests on this; it only qualifies the report.
#pragma once

#include "formulas/logic/problem.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck::proofs {

/// Do the given formulas hold in some world of some size? Never throws for a limit.
[[nodiscard]] Answer allows_a_world(const Problem& problem, Budget& budget);

}  // namespace aggcheck::proofs
