// Names and arguments, which may be several tokens long: `works-for`, `3rd`, `?x`, `cup.n.01`.
#pragma once

#include <string>
#include <string_view>

#include "formulas/reading/dialect.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// Takes the name of a predicate or a domain, or fails saying that `what` was expected.
[[nodiscard]] std::string_view take_name(TokenCursor& cursor, std::string_view what);

/// Takes a member of a domain. Quotation marks are not part of its name.
[[nodiscard]] std::string take_member(TokenCursor& cursor, const Dialect& dialect);

/// Takes a variable or a constant, and leaves its domain empty. A variable gets a name that is a
/// variable's in the native syntax too.
[[nodiscard]] Argument take_argument(TokenCursor& cursor, const Dialect& dialect);

/// Whether the cursor is at an argument that is compared with another, as in `x != y`.
[[nodiscard]] bool starts_comparison(const TokenCursor& cursor, const Dialect& dialect);
[[nodiscard]] bool is_comparison(const Token& token);

/// Like TokenCursor::unexpected, but names the construct if the token belongs to one that is not
/// supported, and says how to write a connective of another language.
[[noreturn]] void refuse_token(const TokenCursor& cursor, const Dialect& dialect,
                               std::string_view expected, std::string hint);

}  // namespace aggcheck
