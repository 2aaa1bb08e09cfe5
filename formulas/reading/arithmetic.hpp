// The one parser of arithmetic, for weights and for aggregators.
#pragma once

#include <optional>
#include <string_view>

#include "formulas/reading/draft.hpp"

namespace aggcheck {

/// What ends an expression outside brackets, besides a token that cannot continue it.
enum class ArithmeticEnd { space, line, text };

struct Grammar {
  /// Both have decimals, names and `+ - * /`. A weight has `log`, `exp` and `sqrt`, and the
  /// spellings and macros of its dialect. An aggregator has powers, `%`, comparisons, connectives
  /// and calls of any name.
  enum class Language { weight, aggregator };

  Language language = Language::weight;
  ArithmeticEnd end = ArithmeticEnd::text;
  /// Tells a name such as `noisy-or` from a difference such as `n-n1`. Null if there are none.
  bool (*is_hyphenated_name)(std::string_view) = nullptr;
};

/// Leaves the cursor at the first token after the expression. Names keep their letter case, and
/// each operator gets one spelling: `< <= = != >= > and or` are infix, and `%` and `not` are calls
/// of `mod` and `!`. A comparison directly on the left of another forms a chain with it, as in
/// `1 <= n1 <= 3`; brackets round it make it a sum of one term.
[[nodiscard]] Expression parse_arithmetic(TokenCursor& cursor, Draft& draft,
                                          const Grammar& grammar);

/// The function of a weight that the name stands for.
[[nodiscard]] std::optional<Expression::Kind> function_named(const Token& name, const Draft& draft);

/// Whether it is `size` or `domSize`.
[[nodiscard]] bool names_size(const Token& token);

[[nodiscard]] bool is_infinity(const Token& token);

/// Throws InputError at the span if an aggregator is too deep for the recursions over it.
void check_aggregator_depth(std::size_t depth, const Span& span);

}  // namespace aggcheck
