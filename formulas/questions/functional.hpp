// What the mark on a functional argument means, as a hard formula.
#pragma once

#include "formulas/logic/importer.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

/// Appends the constraints of the functional predicates that play a part.
void add_functional_constraints(Importer& importer, const PosedQuestion& posed,
                                std::vector<Factor>& factors);

}  // namespace aggcheck
