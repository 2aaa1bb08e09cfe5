// The order in which the methods are tried on a problem.
#pragma once

#include "engine/verdicts/deciding/search.hpp"

namespace aggcheck {

/// Splits the problem into independent parts, sums out the children that can go one by one, takes
/// what remains through the pipeline, and searches small sizes where that cannot decide.
/// Throws BudgetExceeded only at the timeout.
[[nodiscard]] Outcome decide(const Problem& problem, Budget& budget, const Progress& progress = {});

/// The same without the search. It may throw at any limit.
[[nodiscard]] Outcome prove_in_parts(const Problem& problem, Budget& budget);

}  // namespace aggcheck
