// What the mark on a functional argument means, as a hard formula.
#pragma once

#include "formulas/logic/importer.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

/// The hard formula that a functional predicate has one value, or at most one, for each choice of
/// its other arguments.
[[nodiscard]] std::optional<Factor> functional_constraint(Importer& importer,
                                                          const Predicate& predicate);

/// Appends the constraints of the functional predicates that play a part.
void add_functional_constraints(Importer& importer, const PosedQuestion& posed,
                                std::vector<Factor>& factors);

}  // namespace aggcheck
