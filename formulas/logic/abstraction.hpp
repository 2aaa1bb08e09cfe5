// Forgetting what a quantified formula over the parents says.
#pragma once

#include <optional>

#include "formulas/logic/problem.hpp"

namespace aggcheck {

/// The problem with each outermost quantified subformula that has predicates, but no summed one,
/// replaced by an atom of a new predicate over its free variables. That predicate is held if all
/// of the subformula's are, and otherwise varied. Nothing if there is no such subformula.
///
/// Every world gives the new atoms values, and has the same g with them. So the claim holds if it
/// holds for this problem; the converse is false.
[[nodiscard]] std::optional<Problem> abstraction_of(const Problem& problem, Budget& budget);

}  // namespace aggcheck
