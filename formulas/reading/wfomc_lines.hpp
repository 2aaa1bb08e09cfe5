// The lines that only WFOMC has. Each becomes formulas of an ordinary model.
#pragma once

#include "formulas/reading/draft.hpp"

namespace aggcheck {

/// Takes `ExactlyOne[P, Q].`, a cardinality constraint or, in a .wfomcs file, a predicate's
/// factors; false if the cursor is at none of them.
bool take_wfomc_constraint(TokenCursor& cursor, Draft& draft);

[[nodiscard]] bool starts_exactly_one(const TokenCursor& cursor);

/// Takes `ExactlyOne[P, Q]`, as formulas that hold for every x.
[[nodiscard]] Conjuncts take_exactly_one(TokenCursor& cursor, Draft& draft);

/// Takes the sentence that opens a .wfomcs file, as one hard formula for each of its conjuncts.
void take_sentence(TokenCursor& cursor, Draft& draft);

/// Whether the formula is a unary literal about a constant, as the lines of evidence are.
[[nodiscard]] bool is_evidence(const Formula& formula);

}  // namespace aggcheck
