#include "formulas/reading/weight_parser.hpp"

#include <fmt/format.h>

#include <list>

#include "formulas/reading/formula_parser.hpp"
#include "formulas/reading/quantifiers.hpp"
#include "formulas/reading/terms.hpp"

namespace aggcheck {
namespace {

constexpr const char* weight_hint =
    "a weight is made of decimals, parameters, + - * /, log, exp "
    "and sqrt, with spaces only inside brackets";

std::optional<Expression::Kind> function_named(const Token& name, const Draft& draft) {
  if (name.is_keyword("log") || name.is_keyword("ln") ||
      (draft.dialect.python && name.is("logx"))) {
    return Expression::Kind::log;
  }
  if (name.is_keyword("exp")) {
    return Expression::Kind::exp;
  }
  return name.is_keyword("sqrt") ? std::optional(Expression::Kind::sqrt) : std::nullopt;
}

bool is_infinity(const Token& token) {
  return token.is_keyword("inf") || token.is_keyword("infinity");
}

bool is_arithmetic(const Token& token) {
  return token.is("+") || token.is("-") || token.is("*") || token.is("/") || token.is("**");
}

std::size_t height(const Expression& expression) {
  std::size_t below = 0;
  for (const Expression& operand : expression.operands) {
    below = std::max(below, height(operand) + 1);
  }
  return below;
}

class WeightParser {
 public:
  WeightParser(TokenCursor& cursor, Draft& draft, WeightEnd end)
      : cursor_(cursor), draft_(draft), end_(end) {}

  Expression sum() {
    const Token first = cursor_.peek();
    std::list<Expression> terms;
    do {
      const Token sign = cursor_.peek();
      const bool minus = cursor_.accept("-");
      if (!minus) {
        cursor_.accept("+");
      }
      Expression term = product(minus);
      terms.push_back(minus ? apply(Expression::Kind::negation, std::move(term), sign)
                            : std::move(term));
    } while (continues_with("+") || continues_with("-"));
    return chain(Expression::Kind::sum, std::move(terms), first);
  }

 private:
  [[nodiscard]] bool ended() const {
    const Token& token = cursor_.peek();
    return brackets_ == 0 && end_ != WeightEnd::text &&
           (end_ == WeightEnd::space ? token.spaced : token.starts_line);
  }

  [[nodiscard]] bool continues_with(std::string_view symbol) const {
    return cursor_.peek().is(symbol) && !ended();
  }

  Expression apply(Expression::Kind kind, Expression operand, const Token& first) {
    draft_.grow(1, cursor_);
    return applied(kind, std::move(operand), cursor_.span_from(first));
  }

  // The operands come in a list, since a growing vector would copy them with all their subtrees.
  Expression chain(Expression::Kind kind, std::list<Expression> operands, const Token& first) {
    if (operands.size() == 1) {
      return std::move(operands.front());
    }
    return {.kind = kind,
            .operands = {std::make_move_iterator(operands.begin()),
                         std::make_move_iterator(operands.end())},
            .span = cursor_.span_from(first)};
  }

  /// What stands before a factor, which decides whether a `$v` there could lose its brackets.
  enum class After { nothing, times_or_minus, division };

  Expression product(bool subtracted) {
    const Token first = cursor_.peek();
    std::list<Expression> factors;
    factors.push_back(factor(subtracted ? After::times_or_minus : After::nothing));
    while (continues_with("*") || continues_with("/")) {
      const bool divides = cursor_.next().is("/");
      const Token start = cursor_.peek();
      if (divides && draft_.dialect.python && factors.size() == 1) {
        note_integer_division(factors.front().span.text(), start);
      }
      Expression next = factor(divides ? After::division : After::times_or_minus);
      factors.push_back(divides ? apply(Expression::Kind::reciprocal, std::move(next), start)
                                : std::move(next));
    }
    if (continues_with("^") || continues_with("**")) {
      cursor_.fail(cursor_.peek(), "a weight cannot hold a power", "write a^b as exp(b*log(a))");
    }
    return chain(Expression::Kind::product, std::move(factors), first);
  }

  void note_integer_division(std::string_view dividend, const Token& divisor) {
    const auto is_integer = [](std::string_view text) {
      return !text.empty() && text.find_first_not_of("-0123456789") == std::string::npos;
    };
    if (is_integer(dividend) && is_integer(divisor.text)) {
      draft_.note("division", {cursor_.span(divisor), "this division of whole numbers is exact",
                               "under Python 2, pracmln and ProbCog round it down; write 1.0/3"});
    }
  }

  Expression factor(After after) {
    const Token first = cursor_.peek();
    if (!cursor_.accept("-")) {
      return first.is("$") && draft_.dialect.python ? macro(after) : primary();
    }
    check_nesting(++depth_, cursor_, first);
    Expression operand = factor(std::max(after, After::times_or_minus));
    --depth_;
    return apply(Expression::Kind::negation, std::move(operand), first);
  }

  Expression primary() {
    const Token first = cursor_.peek();
    if (first.is_number()) {
      return number();
    }
    if (first.is("(")) {
      return bracket();
    }
    if (!first.is_name()) {
      cursor_.unexpected("a number, a parameter or '('", weight_hint);
    }
    cursor_.next();
    if (is_infinity(first)) {
      cursor_.fail(first, "an infinite weight cannot be part of an expression",
                   "write 'inf f' or '-inf f' alone, for a hard formula");
    }
    const Token& open = cursor_.peek();
    if (open.is("(") && !draft_.parameters.contains(first.text) &&
        (!open.spaced || function_named(first, draft_))) {
      return call(first);
    }
    Expression parameter{.kind = Expression::Kind::parameter,
                         .parameter = std::string(first.text),
                         .span = cursor_.span(first)};
    draft_.grow(node_count(parameter), cursor_);
    return parameter;
  }

  Expression number() {
    const Token first = cursor_.peek();
    cursor_.refuse_decimal_comma();
    Expression result{.number = cursor_.number()};
    const Token& after = cursor_.peek();
    if (after.is(".") && !after.spaced && first.text.find_first_of(".eE") == std::string::npos) {
      cursor_.next();
    }
    result.span = cursor_.span_from(first);
    draft_.grow(node_count(result), cursor_);
    return result;
  }

  Expression bracket() {
    const Token open = cursor_.next();
    check_nesting(++depth_, cursor_, open);
    ++brackets_;
    Expression inner = sum();
    cursor_.close(open, "an operator or ')'");
    --brackets_;
    --depth_;
    return inner;
  }

  Expression call(const Token& name) {
    if (name.is("domSize")) {
      cursor_.fail(name, "domSize, a weight that varies with the size, is not supported",
                   "a verdict is about one set of weights at all sizes");
    }
    const std::optional<Expression::Kind> kind = function_named(name, draft_);
    if (!kind) {
      cursor_.fail(name, fmt::format("a weight cannot use the function '{}'", name.text),
                   weight_hint);
    }
    return apply(*kind, bracket(), name);
  }

  Expression macro(After after) {
    const Token first = cursor_.next();
    const auto found = draft_.macros.find(cursor_.name("a name after '$'").text);
    const Span span = cursor_.span_from(first);
    if (found == draft_.macros.end()) {
      throw InputError({span, fmt::format("'{}' is not defined", span.text()),
                        fmt::format("define it on an earlier line: {} = 1.5", span.text())});
    }
    const Expression& value = found->second.value;
    const bool multiplied = after != After::nothing || continues_with("*") || continues_with("/");
    const bool regrouped =
        value.kind == Expression::Kind::sum ? multiplied : after == After::division;
    if (regrouped && found->second.loose && !draft_.dialect.bracketed_macros) {
      throw InputError({span,
                        fmt::format("pracmln and ProbCog give '{}' different values here, since "
                                    "only ProbCog puts it in brackets",
                                    span.text()),
                        "put its definition in brackets, or use --dialect probcog"});
    }
    draft_.grow(node_count(value), span);
    check_nesting(depth_ + height(value), cursor_, first);
    return value;
  }

  TokenCursor& cursor_;
  Draft& draft_;
  WeightEnd end_;
  std::size_t depth_ = 0;
  std::size_t brackets_ = 0;
};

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
    return !after.is_number() && !draft.predicates.contains(first.text) &&
           (function_named(first, draft) || first.is("float") || first.is("domSize") ||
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
    const Expression weight = parse_weight(rest, draft, WeightEnd::space);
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

Expression parse_weight(TokenCursor& cursor, Draft& draft, WeightEnd end) {
  return WeightParser(cursor, draft, end).sum();
}

}  // namespace aggcheck
