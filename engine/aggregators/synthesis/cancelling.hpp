// A proof, formula by formula, that a ratio of two models does not depend on the children.
#pragma once

#include "formulas/budget.hpp"
#include "formulas/logic/problem.hpp"

namespace aggcheck::aggregators {

/// True only if the problem's claim holds. Its time does not depend on how many predicates there
/// are.
[[nodiscard]] bool varied_atoms_cancel(const Problem& problem, Budget& budget);

}  // namespace aggcheck::aggregators
