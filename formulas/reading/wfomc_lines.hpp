// The lines that only WFOMC has. Each becomes hard formulas.
#pragma once

#include "formulas/reading/draft.hpp"

namespace aggcheck {

/// Takes `ExactlyOne[P, Q].` or a cardinality constraint; false if the cursor is at neither.
bool take_wfomc_constraint(TokenCursor& cursor, Draft& draft);

/// Whether the formula is a unary literal about a constant, as the lines of evidence are.
[[nodiscard]] bool is_evidence(const Formula& formula);

}  // namespace aggcheck
