// Formulas in every dialect.
#pragma once

#include "formulas/reading/draft.hpp"

namespace aggcheck {

/// Whether a formula can begin with the token.
[[nodiscard]] bool starts_formula(const Token& token);

/// Whether the cursor is at a connective, which may be the first token of a line.
[[nodiscard]] bool continues_formula(const TokenCursor& cursor, const Draft& draft);

/// Takes one formula, as far as it reaches. The statement has no weight or span yet.
[[nodiscard]] DraftStatement parse_formula(TokenCursor& cursor, Draft& draft);

}  // namespace aggcheck
