// Which formulas are clauses as they stand.
#pragma once

#include <cstddef>

#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// Whether the operand at `index` keeps the sign of the formula, which is no equivalence.
[[nodiscard]] bool keeps_sign(const Formula& formula, std::size_t index);

/// Whether the connective, or its negation, is a conjunction of its signed operands.
[[nodiscard]] bool is_conjunctive(Formula::Kind kind, bool positive);

/// Whether Alchemy surely gives the soft formula the meaning that it has when it carries its weight
/// whole: it is one clause without a universal quantifier, or a conjunction of literals.
[[nodiscard]] bool is_unsplit_in_alchemy(const Formula& formula);

/// Whether the formula is a disjunction of literals, under existential quantifiers at most.
[[nodiscard]] bool is_one_clause(const Formula& formula);

}  // namespace aggcheck
