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

/// The same rows, but such that their conditions exclude each other and cover all worlds whatever
/// their quantified subformulas say. No more can be proved of formulas that are not unary.
template <class Row>
[[nodiscard]] std::vector<Row> as_decision_list(std::vector<Row> rows) {
  Conjuncts none_before;
  for (Row& row : rows) {
    const Formula own = conjunction_of(row.condition);
    row.condition = &row == &rows.back() ? none_before : none_before + row.condition;
    none_before.push_back(opposite(own));
  }
  return rows;
}

}  // namespace aggcheck::aggregators
