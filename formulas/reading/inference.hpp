// Finds the domain of every argument.
#pragma once

#include <vector>

#include "formulas/reading/vocabulary.hpp"

namespace aggcheck {

/// Fills in the domains of all arguments in the drafts, and adds to `declared` the predicates that
/// are used without a declaration. With `shared_variables`, a free variable has one domain in all
/// statements. Throws InputError for a wrong arity, or a domain that is contradictory or unknown.
void infer_domains(std::vector<Draft>& drafts, Declared& declared, bool shared_variables);

}  // namespace aggcheck
