// What a specification asks of the question that it belongs to.
#pragma once

#include "formulas/logic/importer.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

/// Throws InputError unless the nodes are just the children, and no hidden predicate is mentioned.
void check_roles_in_specification(const PosedQuestion& posed);

/// Adds the domains and the constants that only the specification has. Throws InputError for a
/// constant that a fixed domain lacks.
void name_specified_members(Importer& importer, const Specification& specification);

}  // namespace aggcheck
