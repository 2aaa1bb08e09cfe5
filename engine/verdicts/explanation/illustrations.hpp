// The values and cells that illustrate a verdict. Nothing here decides one.
#pragma once

#include <optional>
#include <vector>

#include "engine/pipeline/limit_analyzer/saturation.hpp"
#include "engine/verdicts/explanation/class_comparison.hpp"
#include "engine/verdicts/explanation/passes.hpp"

namespace aggcheck {

/// Of the first `most_cells` accepted cells, the few comparisons with the most counts going to
/// infinity, which say the most.
[[nodiscard]] std::vector<GrowthComparison> telling_comparisons(const Analysis& analysis,
                                                                std::size_t most_cells,
                                                                Budget& budget);

/// The value of g, if it is written as the same number on all cells. There must be an accepted one.
[[nodiscard]] std::optional<Real> constant_value(const Analysis& analysis);

/// For one parent: the cells of the counts that either of the child's two values needs.
[[nodiscard]] Excerpt<Box> cells_for_both_values(const ProductForm& product, std::size_t most,
                                                 Budget& budget);

/// The odds with the empty population left in, since leaving it out only cuts the cells further.
[[nodiscard]] Piecewise<Odds> odds_everywhere(ProductForm product, Budget& budget);

/// The odds on one of the function's cells, with the cell's single values put in.
[[nodiscard]] Odds odds_on(const Piecewise<Odds>& function, const Box& cell);

/// The probability that finite odds give, if they do not depend on the counts.
[[nodiscard]] std::optional<Real> constant_probability(const Odds& odds);

}  // namespace aggcheck
