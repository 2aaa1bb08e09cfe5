// Named members often have nothing to do with one another, which shows once their atoms belong to
// different predicates.
#pragma once

#include "formulas/logic/problem.hpp"

namespace aggcheck {

/// The problem expanded over its named members, with a predicate of its own for each way in which
/// an atom has constants, such as `Smokes(Anna)` and `Friends(Anna,_)`. The populations keep only
/// their unnamed members, and so may be empty. No weight may have the size of one that has names.
[[nodiscard]] Problem with_names_apart(const Problem& problem, Budget& budget);

}  // namespace aggcheck
