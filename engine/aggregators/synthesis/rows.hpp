// The formulas that give a child a distribution where a condition holds.
#pragma once

#include "engine/aggregators/synthesis/passage.hpp"
#include "formulas/numbers/real.hpp"

namespace aggcheck::aggregators {

/// Whether the two are proved equal.
[[nodiscard]] bool is_exactly(const Real& number, const Real& other);

/// Each true grounding multiplies a world's weight by the factor.
[[nodiscard]] Statement with_factor(const Real& factor, Conjuncts formula);

/// One of the `values` holds in each world. Their weights add up to one, so summing the child out
/// leaves nothing behind.
[[nodiscard]] std::vector<Statement> row_statements(const std::vector<Formula>& values,
                                                    const std::vector<Real>& probabilities,
                                                    const Conjuncts& condition);

}  // namespace aggcheck::aggregators
