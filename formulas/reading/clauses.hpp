// Alchemy's meaning of a soft formula: the clauses of its conjunctive normal form share the weight.
#pragma once

#include <vector>

#include "formulas/reading/draft.hpp"

namespace aggcheck {

/// Whether Alchemy surely gives the soft formula the meaning that it has when it carries its weight
/// whole: it is one clause without a universal quantifier, or a conjunction of literals.
[[nodiscard]] bool is_unsplit_in_alchemy(const Formula& formula);

/// Whether the formula is a disjunction of literals, under existential quantifiers at most.
[[nodiscard]] bool is_one_clause(const Formula& formula);

/// The clauses of a soft statement, each with its share. Throws InputError where the shares would
/// depend on the size of a population.
[[nodiscard]] std::vector<Statement> split_into_clauses(const Statement& statement, Draft& draft);

}  // namespace aggcheck
