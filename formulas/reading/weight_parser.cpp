#include "formulas/reading/weight_parser.hpp"

#include "formulas/reading/formula_parser.hpp"
#include "formulas/reading/quantifiers.hpp"
#include "formulas/reading/terms.hpp"

namespace aggcheck {
namespace {

bool is_arithmetic(const Token& token) {
  return token.is("+") || token.is("-") || token.is("*") || token.is("/") || token.is("**");
}

/// Moves past the tokens up to the first space outside brackets, if they could be arithmetic.
/// Says whether all their names are known to be parameters or functions.
std::optional<bool> skip_word(TokenCursor& cursor, const Draft& draft) {
  bool known = true;
  std::size_t brackets = 0;
  do {
    const Token token = cursor.next();
    if (token.is("(")) {
      ++brackets;
    } else if (token.is(")") && brackets > 0) {
      --brackets;
    } else if (token.is_name()) {
      known = known && (names_weight(token, draft) || function_named(token, draft));
    } else if (token.kind == Token::Kind::quoted) {
      known = false;
    } else if (token.kind == Token::Kind::symbol && !is_arithmetic(token) && !token.is("$") &&
               !(brackets > 0 && (token.is(",") || token.is(".") || token.is("^")))) {
      return std::nullopt;
    }
  } while (brackets > 0 ? !cursor.peek().starts_line : !cursor.peek().spaced);
  return brackets == 0 ? std::optional(known) : std::nullopt;
}

/// Whether the cursor is at something like `(x, ` or `(Bob)`.
bool at_arguments(const TokenCursor& cursor) {
  const Token after = cursor.peek(2);
  return cursor.peek(1).is("+") || cursor.peek(1).is("?") || after.is(",") || after.is(")") ||
         after.is("?") || (after.is("!") && !cursor.peek(1).is("!") && !cursor.peek(1).is("("));
}

/// Whether the text begins, after any brackets and signs, with what only a weight begins with.
bool begins_as_arithmetic(TokenCursor cursor, const Draft& draft) {
  while (cursor.accept("(")) {
  }
  const Token first = cursor.next();
  if (first.is_name() && function_named(first, draft) && !draft.predicates.contains(first.text)) {
    const Token after = cursor.peek(3);
    const bool formula_follows = !after.spaced && starts_formula(after) && !after.is_keyword("v");
    return cursor.peek().is("(") &&
           (!at_arguments(cursor) || (cursor.peek(2).is(")") && formula_follows));
  }
  if (first.is_number()) {
    return !is_comparison(cursor.peek());
  }
  return first.is("-") || first.is("+") || first.is("$") ||
         (draft.parameters.contains(first.text) && is_arithmetic(cursor.peek()));
}

}  // namespace

bool names_weight(const Token& token, const Draft& draft) {
  return draft.parameters.contains(token.text) || is_infinity(token);
}

bool starts_with_weight(const TokenCursor& cursor, const Draft& draft) {
  const Token& first = cursor.peek();
  if (begins_as_arithmetic(cursor, draft) && !first.is_name()) {
    return true;
  }
  if ((!first.is_name() && !first.is("(")) || starts_quantifier(cursor, draft)) {
    return false;
  }
  TokenCursor rest = cursor;
  const std::optional<bool> known = skip_word(rest, draft);
  const Token& after = rest.peek();
  if (!known || after.starts_line) {
    return begins_as_arithmetic(cursor, draft);
  }
  if (after.is_keyword("v")) {
    const Token then = rest.peek(1);
    const bool operand = (then.is_name() && !then.is_keyword("v")) || then.is("!");
    return *known && (!operand || then.starts_line);
  }
  if (is_arithmetic(after)) {
    return true;
  }
  if (*known || !starts_formula(after)) {
    return *known && starts_formula(after);
  }
  // An unknown name, then a formula: a parameter that was not declared, unless it reads as an atom.
  const bool lone = rest.text_from(first) == first.text;
  if (first.is_name() && !lone && cursor.peek(1).is("(")) {
    return !after.is_number() && (!draft.predicates.contains(first.text) || names_size(first)) &&
           (function_named(first, draft) || first.is("float") || names_size(first) ||
            !cursor.peek(2).is_name());
  }
  return !after.is_number() && !(lone && after.is("(") && at_arguments(rest));
}

std::optional<int> take_infinity(TokenCursor& cursor, Draft& draft) {
  TokenCursor rest = cursor;
  const Token first = rest.peek();
  int sign = rest.accept("-") ? -1 : 1;
  rest.accept("+");
  const Token name = rest.next();
  const bool call = draft.dialect.python && rest.peek().is("(");
  if (call && name.is("float") && rest.peek(2).is(")")) {
    const std::string_view text = rest.peek(1).text;
    if (text.find("inf") == std::string_view::npos && text.find("Inf") == std::string_view::npos) {
      return std::nullopt;
    }
    sign = text.find('-') == std::string_view::npos ? sign : -sign;
    for (int token = 0; token < 3; ++token) {
      rest.next();
    }
  } else if (call && name.is("logx") && sign > 0) {
    rest = cursor;
    const Expression weight = parse_weight(rest, draft, ArithmeticEnd::space);
    if (weight.kind != Expression::Kind::log ||
        rational_value(weight.operands.front()) != Rational(0)) {
      return std::nullopt;
    }
    draft.note("logx", {rest.span_from(first), "logx(0) is read as impossible",
                        "pracmln and ProbCog use the weight -100; write -100 to do the same"});
    sign = -1;
  } else if (!is_infinity(name)) {
    return std::nullopt;
  }
  if (is_arithmetic(rest.peek()) && !rest.peek().spaced) {
    return std::nullopt;
  }
  cursor = rest;
  return sign;
}

Expression parse_weight(TokenCursor& cursor, Draft& draft, ArithmeticEnd end) {
  return parse_arithmetic(cursor, draft, {.end = end});
}

}  // namespace aggcheck
