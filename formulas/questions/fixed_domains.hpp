// The domains that have their declared members and no others.
#pragma once

#include "formulas/logic/importer.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

/// Fixes those that the question names, and those that list the values of a functional argument.
/// Throws InputError if one has no members, or other members in each model.
void fix_domains(Importer& importer, const Question& question, const std::vector<Model>& models);

}  // namespace aggcheck
