// A claim holds for nothing if the hard formulas that it takes as given contradict each other.
#pragma once

#include "formulas/budget.hpp"
#include "formulas/logic/problem.hpp"

namespace aggcheck {

/// True only if a short attempt proves that no world of any size satisfies the given formulas.
[[nodiscard]] bool allows_no_world(const Problem& problem, Budget& budget);

}  // namespace aggcheck
