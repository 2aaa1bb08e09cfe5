// One spelling for the quantified formulas that differ only in the order and reach of quantifiers.
#pragma once

#include "formulas/logic/problem.hpp"

namespace aggcheck {

/// The abstraction of the problem, or without one the problem itself, after each quantifier without
/// summed predicates has been given its narrowest scope and its block a canonical order. A hard
/// formula's variables that are in no summed atom are bound first. No population may be empty.
[[nodiscard]] Problem abstraction_by_scopes(const Problem& problem, Budget& budget);

}  // namespace aggcheck
