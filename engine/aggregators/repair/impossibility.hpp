// Theorem 4, for any parents and any base. Far out in a cell, a model without hidden predicates
// gives a propositional child the weights exp(p) and exp(q), for polynomials p and q in the counts.
// If their sum is a function of the sizes, then by the identity lemma so is p - q, or both are.
#pragma once

#include "formulas/budget.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

/// Whether it is proved that the log-odds of the one child is no function of the sizes on some cell
/// that the base allows. Then no dependent model without hidden predicates has the same conditional
/// distribution. That model would be dependent at every size, so a child with arguments is made a
/// proposition by giving their populations one member each.
[[nodiscard]] bool is_unsaturated(const PosedQuestion& posed, Budget& budget);

}  // namespace aggcheck
