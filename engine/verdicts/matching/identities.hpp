// Proving a comparison at all sizes: the children's index is fixed, and the rest is an identity.
#pragma once

#include "engine/verdicts/deciding/derivation.hpp"
#include "formulas/matching/comparison.hpp"

namespace aggcheck {

/// `yes` with its proof, or else undecided. Throws BudgetExceeded only at the timeout.
[[nodiscard]] Outcome prove_comparison(const Comparison& comparison, Budget& budget);

}  // namespace aggcheck
