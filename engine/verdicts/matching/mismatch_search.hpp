// Looking for a mismatch. The populations that index the children go up size by size, and the
// others are left to the closed forms where there are any.
#pragma once

#include "engine/verdicts/matching/match.hpp"
#include "formulas/matching/comparison.hpp"

namespace aggcheck {

/// `no` with a `mismatch` step that still lacks its blocks and premises, or else undecided with the
/// sizes covered. Throws BudgetExceeded only at the timeout.
[[nodiscard]] MatchOutcome search_mismatch(const Comparison& comparison, const Weights& weights,
                                           Budget& budget);

}  // namespace aggcheck
