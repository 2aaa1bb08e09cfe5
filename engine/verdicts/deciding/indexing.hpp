// Finding the index of a child such as Hard(c): the variable that, once fixed, makes the problem
// unary again.
#pragma once

#include <vector>

#include "formulas/logic/subproblems.hpp"

namespace aggcheck {

/// The choices that meet the rule's condition on the summed predicates. A factor without summed
/// atoms may be left without a variable; the rule then applies to the others alone.
[[nodiscard]] std::vector<Index> candidate_indices(const Problem& problem);

/// Whether g is one factor for each member of the domain times one that has nothing to do with
/// the domain. A claim that holds with one and with two members then holds with any number.
[[nodiscard]] bool separable(const Problem& problem, DomainId domain);

}  // namespace aggcheck
