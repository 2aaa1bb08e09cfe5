// The verdict on a question whose weights are finite only from some size on.
#pragma once

#include "engine/verdicts/deciding/search.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

/// Decides each of the question's small sizes, with the numbers put in, and then its problem.
[[nodiscard]] Outcome decide_by_size(const PosedQuestion& posed, Budget& budget,
                                     const Progress& progress);

}  // namespace aggcheck
