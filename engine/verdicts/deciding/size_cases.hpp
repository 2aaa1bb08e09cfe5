// The verdict on a question whose weights are finite only from some size on.
#pragma once

#include "engine/pipeline/limit_analyzer/saturation.hpp"
#include "engine/verdicts/deciding/search.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

/// Decides each of the question's small sizes, with the numbers put in, and then its problem.
[[nodiscard]] Outcome decide_by_size(const PosedQuestion& posed, Budget& budget,
                                     const Progress& progress);

/// The odds at all sizes, given those of `one_parent_problem` at the large ones. Nothing if a
/// small size is not one of the parent's population.
[[nodiscard]] std::optional<Piecewise<Odds>> odds_at_all_sizes(const PosedQuestion& posed,
                                                               const ProductForm& large,
                                                               Budget& budget);

}  // namespace aggcheck
