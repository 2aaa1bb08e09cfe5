// Alchemy's meaning of a soft formula: the clauses of its conjunctive normal form share the weight.
#pragma once

#include <vector>

#include "formulas/reading/draft.hpp"
#include "formulas/syntax/clause_shapes.hpp"

namespace aggcheck {

/// The clauses of a soft statement, each with its share. Throws InputError where the shares would
/// depend on the size of a population.
[[nodiscard]] std::vector<Statement> split_into_clauses(const Statement& statement, Draft& draft);

}  // namespace aggcheck
