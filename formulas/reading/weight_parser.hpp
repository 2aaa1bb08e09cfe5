// Weights: where one begins and ends, and what it says.
#pragma once

#include <optional>

#include "formulas/reading/arithmetic.hpp"

namespace aggcheck {

/// Whether the token is a declared parameter or `inf`.
[[nodiscard]] bool names_weight(const Token& token, const Draft& draft);

/// Whether the statement at the cursor begins with a weight.
[[nodiscard]] bool starts_with_weight(const TokenCursor& cursor, const Draft& draft);

/// Takes `inf`, `-inf` or another spelling of them, if it is the whole weight, and gives its sign.
[[nodiscard]] std::optional<int> take_infinity(TokenCursor& cursor, Draft& draft);

[[nodiscard]] Expression parse_weight(TokenCursor& cursor, Draft& draft, ArithmeticEnd end);

}  // namespace aggcheck
