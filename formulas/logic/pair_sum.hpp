// Taking formulas about two individuals pair by pair. The checker tests the side conditions.
#pragma once

#include "formulas/logic/subproblems.hpp"

namespace aggcheck {

/// The problem in which the part's factors, which have two variables each, give way to what they
/// say where the two are equal, and to one table for each pair of distinct individuals. The table
/// is over the leaves of the formulas in both directions, with the atoms of the part's relations
/// between the two summed out. What is left of such a relation is its diagonal, as a property.
[[nodiscard]] Problem with_pairs_summed(const Problem& problem, const Part& part, Budget& budget);

}  // namespace aggcheck
