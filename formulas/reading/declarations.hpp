// The lines of a model that are not formulas. Each function takes one line and records it in the
// draft; those that return a `bool` do nothing and return false if the line is of another kind.
#pragma once

#include "formulas/reading/draft.hpp"

namespace aggcheck {

/// `person = {Anna, Bob}`, with ranges and, in some dialects, a size.
bool take_domain(TokenCursor& cursor, Draft& draft);

/// `Grade(student, grade!)`, in Forclift with factors after it, and in Tuffy with marks before it.
bool take_predicate(TokenCursor& cursor, Draft& draft);

/// `$w = 1.5`.
bool take_macro(TokenCursor& cursor, Draft& draft);

/// Any directive but `#include`. The cursor is at its `#`.
void take_directive(TokenCursor& cursor, Draft& draft);

/// Fails unless the line is over.
void expect_line_end(const TokenCursor& cursor, std::string hint);

/// The atom `predicate(x1, ..., xn)`.
[[nodiscard]] Formula generic_atom(std::string_view predicate, std::size_t arity);

/// Takes a factor of Forclift or WFOMC. Throws InputError for a negative one.
[[nodiscard]] Expression take_factor(TokenCursor& cursor, Draft& draft);

/// Multiplies a world's weight by the factor for each true `literal`.
void add_factor(Draft& draft, Expression factor, Formula literal, const Span& span);

/// Whether the formula is `*p(d)` for a predicate that is new, which is how Tuffy declares one.
[[nodiscard]] bool is_closed_world_declaration(const Formula& formula, const Draft& draft);

/// Adds a statement that stands for a line which is not a formula.
void add_implied(Draft& draft, Statement statement);

}  // namespace aggcheck
