#include "formulas/reading/arithmetic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <map>
#include <utility>

#include "formulas/budget.hpp"
#include "formulas/reading/terms.hpp"
#include "formulas/syntax/size_names.hpp"

namespace aggcheck {
namespace {

constexpr const char* weight_hint =
    "a weight is made of decimals, parameters, + - * /, log, exp "
    "and sqrt, with spaces only inside brackets";

const std::map<std::string_view, std::string> comparison_signs = {
    {"<", "<"}, {"<=", "<="}, {"≤", "<="},  {">", ">"},   {">=", ">="}, {"≥", ">="},
    {"=", "="}, {"==", "="},  {"!=", "!="}, {"<>", "!="}, {"≠", "!="}};

std::size_t height(const Expression& expression) {
  std::size_t below = 0;
  for (const Expression& operand : expression.operands) {
    below = std::max(below, height(operand) + 1);
  }
  return below;
}

class ArithmeticParser {
 public:
  ArithmeticParser(TokenCursor& cursor, Draft& draft, const Grammar& grammar)
      : cursor_(cursor), draft_(draft), grammar_(grammar) {}

  Expression expression() { return is_weight() ? sum() : disjunction(); }

 private:
  using Kind = Expression::Kind;
  /// Not a vector, which would copy the operands with all their subtrees as it grows.
  using Operands = std::list<Expression>;

  [[nodiscard]] bool is_weight() const { return grammar_.language == Grammar::Language::weight; }

  [[nodiscard]] bool ended() const {
    const Token& token = cursor_.peek();
    return brackets_ == 0 && grammar_.end != ArithmeticEnd::text &&
           (grammar_.end == ArithmeticEnd::space ? token.spaced : token.starts_line);
  }

  [[nodiscard]] bool continues_with(std::string_view symbol) const {
    return cursor_.peek().is(symbol) && !ended();
  }

  /// Takes one of the spellings, as the user wrote it: the plain text of `∧` is `^`.
  bool accept_connective(std::string_view word, std::string_view sign, std::string_view single,
                         std::string_view doubled) {
    const Token& token = cursor_.peek();
    const bool found = !ended() && (token.is_keyword(word) || cursor_.written(token) == sign ||
                                    token.is(single) || token.is(doubled));
    if (found) {
      cursor_.next();
    }
    return found;
  }

  void check_depth(std::size_t depth) const {
    check_aggregator_depth(depth, cursor_.span(cursor_.peek()));
  }

  Expression apply(Kind kind, Expression operand, const Token& first) {
    draft_.grow(1, cursor_);
    return applied(kind, std::move(operand), cursor_.span_from(first));
  }

  [[nodiscard]] Expression node(Kind kind, std::string name, Operands operands,
                                const Token& first) const {
    return {.kind = kind,
            .parameter = std::move(name),
            .operands = {std::make_move_iterator(operands.begin()),
                         std::make_move_iterator(operands.end())},
            .span = cursor_.span_from(first)};
  }

  [[nodiscard]] Expression chain(Kind kind, Operands operands, const Token& first) const {
    return operands.size() == 1 ? std::move(operands.front())
                                : node(kind, "", std::move(operands), first);
  }

  /// A run of these nests without any bracket, so the height is checked here.
  [[nodiscard]] Expression binary(Kind kind, std::string name, Expression left, Expression right,
                                  const Token& first) const {
    Operands operands;
    operands.push_back(std::move(left));
    operands.push_back(std::move(right));
    Expression result = node(kind, std::move(name), std::move(operands), first);
    check_depth(height(result));
    return result;
  }

  Expression disjunction() {
    const Token first = cursor_.peek();
    Expression result = conjunction();
    while (accept_connective("or", "∨", "|", "||")) {
      result = binary(Kind::infix, "or", std::move(result), conjunction(), first);
    }
    return result;
  }

  Expression conjunction() {
    const Token first = cursor_.peek();
    Expression result = negation();
    while (accept_connective("and", "∧", "&", "&&")) {
      result = binary(Kind::infix, "and", std::move(result), negation(), first);
    }
    return result;
  }

  Expression negation() {
    const Token first = cursor_.peek();
    std::size_t count = 0;
    while (cursor_.peek().is_keyword("not") || cursor_.peek().is("!")) {
      cursor_.next();
      count = count % 2 + 1;  // three are one, but two still turn a number into 0 or 1
    }
    Expression result = comparison();
    for (; count > 0; --count) {
      result = apply(Kind::call, std::move(result), first);
      result.parameter = "!";
    }
    return result;
  }

  Expression comparison() {
    const Token first = cursor_.peek();
    const auto compares = [&] {
      return comparison_signs.contains(cursor_.peek().text) && !ended();
    };
    Expression result = sum();
    if (result.kind == Kind::infix && compares()) {
      result = apply(Kind::sum, std::move(result), first);
    }
    while (compares()) {
      const std::string& sign = comparison_signs.at(cursor_.next().text);
      result = binary(Kind::infix, sign, std::move(result), sum(), first);
    }
    return result;
  }

  Expression sum() {
    const Token first = cursor_.peek();
    Operands terms;
    do {
      const Token sign = cursor_.peek();
      // An aggregator's first sign belongs to its first factor, as `-1 % 3` needs.
      const bool has_sign = (sign.is("+") || sign.is("-")) && (is_weight() || !terms.empty());
      const bool minus = has_sign && cursor_.next().is("-");
      Expression term = product(minus);
      terms.push_back(minus ? apply(Kind::negation, std::move(term), sign) : std::move(term));
    } while (continues_with("+") || continues_with("-"));
    return chain(Kind::sum, std::move(terms), first);
  }

  /// What stands before a factor, which decides whether a `$v` there could lose its brackets.
  enum class After { nothing, times_or_minus, division };

  Expression product(bool subtracted) {
    const Token first = cursor_.peek();
    Operands factors;
    factors.push_back(factor(subtracted ? After::times_or_minus : After::nothing));
    while (continues_with("*") || continues_with("/") || (!is_weight() && continues_with("%"))) {
      const Token operation = cursor_.next();
      const bool divides = operation.is("/");
      const Token start = cursor_.peek();
      if (divides && draft_.dialect.python && factors.size() == 1) {
        note_integer_division(factors.front().span.text(), start);
      }
      Expression next = factor(divides ? After::division : After::times_or_minus);
      if (operation.is("%")) {
        next = binary(Kind::call, "mod", chain(Kind::product, std::exchange(factors, {}), first),
                      std::move(next), first);
      }
      factors.push_back(divides ? apply(Kind::reciprocal, std::move(next), start)
                                : std::move(next));
    }
    if (is_weight() && (continues_with("^") || continues_with("**"))) {
      cursor_.fail(cursor_.peek(), "a weight cannot hold a power", "write a^b as exp(b*log(a))");
    }
    return chain(Kind::product, std::move(factors), first);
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
    if (!is_weight()) {
      return signed_power();
    }
    const Token first = cursor_.peek();
    if (!cursor_.accept("-")) {
      return first.is("$") && draft_.dialect.python ? macro(after) : primary();
    }
    check_nesting(++depth_, cursor_, first);
    Expression operand = factor(std::max(after, After::times_or_minus));
    --depth_;
    return apply(Kind::negation, std::move(operand), first);
  }

  Expression signed_power() {
    const Token sign = cursor_.peek();
    bool negative = false;
    while (cursor_.peek().is("-") || cursor_.peek().is("+")) {
      negative = negative != cursor_.next().is("-");
    }
    check_depth(++depth_);
    const Token first = cursor_.peek();
    Expression result = primary();
    if (continues_with("**") || (continues_with("^") && cursor_.written(cursor_.peek()) != "∧")) {
      cursor_.next();
      result = binary(Kind::power, "", std::move(result), signed_power(), first);
    }
    --depth_;
    return negative ? apply(Kind::negation, std::move(result), sign) : std::move(result);
  }

  Expression primary() {
    const Token first = cursor_.peek();
    if (first.is_number()) {
      return number();
    }
    // A comparison is 0 or 1 already, so Iverson's brackets only group.
    if (first.is("(") || (first.is("[") && !is_weight())) {
      return bracket();
    }
    if (first.is_name()) {
      return is_weight() ? name_in_weight() : name_in_aggregator();
    }
    if (is_weight()) {
      cursor_.unexpected("a number, a parameter or '('", weight_hint);
    }
    cursor_.unexpected("a number, a count or a name",
                       "an aggregator is an expression in n0, n1 and n, such as 1 - 0.3^n1");
  }

  Expression number() {
    const Token first = cursor_.peek();
    if (is_weight()) {
      cursor_.refuse_decimal_comma();
    }
    Expression result{.number = cursor_.number()};
    const bool whole = first.text.find_first_of(".eE") == std::string::npos;
    if (!cursor_.peek().spaced && (whole || !is_weight())) {
      cursor_.accept(".");
    }
    result.span = cursor_.span_from(first);
    draft_.grow(node_count(result), cursor_);
    return result;
  }

  Expression bracket() {
    const Token open = cursor_.next();
    // An aggregator's depth is counted at each power.
    const std::size_t levels = is_weight() ? 1 : 0;
    depth_ += levels;
    check_nesting(depth_, cursor_, open);
    ++brackets_;
    Expression inner = expression();
    const char* closing = open.is("(") ? "')'" : "']'";
    cursor_.close(open, is_weight() ? "an operator or ')'" : closing);
    --brackets_;
    depth_ -= levels;
    return inner;
  }

  /// Takes the longest known name.
  std::string hyphenated_name() {
    constexpr std::size_t most_hyphens = 2;
    std::string name(cursor_.next().text);
    std::string longer = name;
    TokenCursor ahead = cursor_;
    for (std::size_t count = 0; count < most_hyphens && ahead.accept("-"); ++count) {
      longer.append("-").append(ahead.next().text);
      if (grammar_.is_hyphenated_name != nullptr && grammar_.is_hyphenated_name(longer)) {
        name = longer;
        cursor_ = ahead;
      }
    }
    return name;
  }

  Expression name_in_aggregator() {
    const Token first = cursor_.peek();
    std::string name = hyphenated_name();
    if (!continues_with("(")) {
      return node(Kind::parameter, std::move(name), {}, first);
    }
    const Token open = cursor_.next();
    Operands arguments;
    if (!cursor_.accept(")")) {
      ++brackets_;
      do {
        arguments.push_back(expression());
      } while (cursor_.accept(","));
      cursor_.close(open, "',' or ')'");
      --brackets_;
    }
    return node(Kind::call, std::move(name), std::move(arguments), first);
  }

  Expression name_in_weight() {
    const Token first = cursor_.next();
    if (is_infinity(first)) {
      cursor_.fail(first, "an infinite weight cannot be part of an expression",
                   "write 'inf f' or '-inf f' alone, for a hard formula");
    }
    const Token& open = cursor_.peek();
    if (open.is("(") && (!draft_.parameters.contains(first.text) || names_size(first)) &&
        (!open.spaced || function_named(first, draft_))) {
      return call(first);
    }
    Expression parameter = node(Kind::parameter, std::string(first.text), {}, first);
    draft_.grow(node_count(parameter), cursor_);
    return parameter;
  }

  Expression size(const Token& name) {
    const Token open = cursor_.next();
    const Token domain = cursor_.peek();
    // pracmln takes the name with or without quotation marks.
    const bool quoted = domain.kind == Token::Kind::quoted;
    const std::string text(quoted ? cursor_.unquoted(cursor_.next())
                                  : take_name(cursor_, "the name of a domain"));
    cursor_.close(open);
    Expression result = size_expression(text, cursor_.span_from(name));
    draft_.grow(node_count(result), cursor_);
    return result;
  }

  /// Reports write a row's probability with `sigmoid`, so a specification may too.
  Expression sigmoid(const Token& name) {
    const Expression one{.number = 1, .span = cursor_.span(name)};
    Expression odds = apply(Kind::exp, apply(Kind::negation, bracket(), name), name);
    Operands terms{one};
    terms.push_back(std::move(odds));
    Operands factors{one};
    factors.push_back(apply(Kind::reciprocal, chain(Kind::sum, std::move(terms), name), name));
    return chain(Kind::product, std::move(factors), name);
  }

  /// Python's `float` changes no value: `float(2)/3` and `float('0.5')` are exact here.
  Expression conversion(const Token& name) {
    const Token text = cursor_.peek(1);
    if (text.kind != Token::Kind::quoted) {
      Expression result = bracket();
      result.span = cursor_.span_from(name);
      return result;
    }
    const Token open = cursor_.next();
    std::optional<Rational> value;
    try {
      value = parse_decimal(cursor_.unquoted(text));
    } catch (const BudgetExceeded& limit) {
      cursor_.fail(text, limit.what(), "numbers are kept exactly, so their length has a limit");
    }
    if (!value) {
      cursor_.fail(text, "float takes a number here", "float('inf') can only be a whole weight");
    }
    cursor_.next();
    cursor_.close(open);
    Expression result{.number = *value, .span = cursor_.span_from(name)};
    draft_.grow(node_count(result), cursor_);
    return result;
  }

  Expression call(const Token& name) {
    if (names_size(name)) {
      return size(name);
    }
    if (name.is("float") && draft_.dialect.python) {
      return conversion(name);
    }
    if (name.is_keyword("sigmoid")) {
      return sigmoid(name);
    }
    const std::optional<Kind> kind = function_named(name, draft_);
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
    const bool regrouped = value.kind == Kind::sum ? multiplied : after == After::division;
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
  Grammar grammar_;
  std::size_t depth_ = 0;
  std::size_t brackets_ = 0;
};

}  // namespace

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

bool names_size(const Token& token) {
  return token.is_keyword("size") || token.is_keyword("domsize");
}

bool is_infinity(const Token& token) {
  return token.is_keyword("inf") || token.is_keyword("infinity");
}

void check_aggregator_depth(std::size_t depth, const Span& span) {
  constexpr std::size_t deepest = 200;
  if (depth > deepest) {
    throw InputError({.span = span,
                      .message = "the expression is nested too deeply",
                      .hint = fmt::format("the limit is {} levels", deepest)});
  }
}

Expression parse_arithmetic(TokenCursor& cursor, Draft& draft, const Grammar& grammar) {
  return ArithmeticParser(cursor, draft, grammar).expression();
}

}  // namespace aggcheck
