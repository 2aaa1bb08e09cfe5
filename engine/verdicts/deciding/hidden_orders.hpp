// Finding the steps for hidden orders. Whether one is sound is for the checker's own side
// conditions to say, so a search that goes wrong can only miss a proof.
#pragma once

#include "formulas/logic/recursion.hpp"
#include "formulas/logic/subproblems.hpp"

namespace aggcheck {

/// For each summed predicate whose own hard formulas a total order satisfies, those formulas.
[[nodiscard]] std::vector<Part> hidden_orders(const Problem& problem, Budget& budget);

/// The ways to rank the summed atoms along a given order so that every loop is cut.
[[nodiscard]] std::vector<Recursion> candidate_recursions(const Problem& problem, Budget& budget);

}  // namespace aggcheck
