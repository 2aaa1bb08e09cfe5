#include "formulas/reading/quantifiers.hpp"

#include <fmt/format.h>

#include "formulas/reading/formula_parser.hpp"
#include "formulas/reading/terms.hpp"
#include "formulas/syntax/input_limits.hpp"

namespace aggcheck {
namespace {

using Kind = Formula::Kind;

bool is_universal(const Token& word) {
  return word.is_keyword("forall") || word.is_keyword("forall_other");
}

bool is_existential(const Token& word) {
  return word.is_keyword("exist") || word.is_keyword("exist_other") || word.is_keyword("exists");
}

bool is_count_sign(const Token& token) {
  return token.is("=") || token.is(">=") || token.is("<=") || token.is(">") || token.is("<") ||
         token.is("!=");
}

Argument take_bound_variable(TokenCursor& cursor, const Dialect& dialect) {
  const Token first = cursor.peek();
  Argument variable = take_argument(cursor, dialect);
  if (variable.constant) {
    using Variables = Dialect::Variables;
    const char* rule = dialect.variables == Variables::lower_case   ? "in lower case"
                       : dialect.variables == Variables::upper_case ? "in upper case"
                                                                    : "with '?'";
    cursor.fail(first,
                fmt::format("a quantifier binds a variable, but '{}' is not one", first.text),
                fmt::format("in {}, a variable begins {}", dialect.title, rule));
  }
  return variable;
}

/// `EXIST x: f`, `EXIST x. f` and `EXIST x y R(x, y)`.
void refuse_other_punctuation(const TokenCursor& cursor) {
  const Token& token = cursor.peek();
  const Token after = cursor.peek(1);
  const bool second_variable = token.is_name() && token.text.size() == 1 && after.is_name() &&
                               after.spaced && !after.starts_line && !after.is_keyword("v");
  if (token.is(":") || token.is(".") || second_variable) {
    cursor.unexpected("',' or a formula", "write a quantifier as in EXIST x,y R(x,y)");
  }
}

}  // namespace

bool starts_quantifier(const TokenCursor& cursor, const Draft& draft) {
  const Token& word = cursor.peek();
  if (draft.dialect.wfomc) {
    return word.is("\\");
  }
  if ((!is_universal(word) && !is_existential(word)) || draft.parameters.contains(word.text)) {
    return false;
  }
  const Token after = cursor.peek(1);
  if (is_count_sign(after)) {
    // `exist = 3` may compare a variable of that name, but then no other variable follows.
    const Token variable = cursor.peek(3);
    return !is_comparison(after) ||
           (cursor.peek(2).is_number() && !variable.starts_line &&
            (variable.is("?") || (variable.is_name() && (!variable.is_keyword("v") ||
                                                         !begins_in_lower_case(word.text)))));
  }
  if (after.is_keyword("v")) {
    const Token body = cursor.peek(2);
    return after.is("v") && !draft.predicates.contains(word.text) &&
           (body.is(",") || starts_formula(body));
  }
  return (after.is_name() || after.is("?")) &&
         (!after.starts_line || word.is("EXIST") || word.is("FORALL"));
}

QuantifierHead take_quantifier_head(TokenCursor& cursor, Draft& draft) {
  const bool backslash = cursor.accept("\\");
  const Token word = cursor.next();
  const bool subscript = backslash && word.is_keyword("exists_");
  if (!is_universal(word) && !is_existential(word) && !subscript) {
    cursor.fail(word, "this is not a quantifier", R"(write \forall, \exists or \exists_{=2})");
  }
  // Left to ProbCog, whose quantifiers reach less far than the native ones.
  if (word.is_keyword("exists") && !draft.dialect.bracket_scope) {
    cursor.fail(word, fmt::format("'{}' is not a quantifier of this dialect", word.text),
                "write EXIST");
  }
  QuantifierHead head{.count = Count{.kind = is_universal(word) ? Kind::forall : Kind::exists},
                      .other = word.is_keyword("exist_other") || word.is_keyword("forall_other")};
  const Token open = subscript ? cursor.expect("{") : cursor.peek();
  const std::optional<Count> count = take_count(cursor);
  if (count && is_universal(word)) {
    cursor.fail(open, "FORALL cannot count", "count with EXIST>=3, EXIST<=3 or EXIST=3");
  }
  if (subscript && (!count || !cursor.accept("}"))) {
    cursor.fail(open, "this counting quantifier is not supported",
                "the braces take one comparison, such as {=2} or {<=2}");
  }
  head.count = count.value_or(head.count);
  draft.beyond_alchemy = draft.beyond_alchemy || count || head.other;
  do {
    if (count && !head.variables.empty()) {
      cursor.fail(cursor.peek(), "a counting quantifier takes one variable",
                  "give each variable a quantifier of its own");
    }
    check_nesting(head.variables.size(), cursor, cursor.peek());
    head.variables.push_back(take_bound_variable(cursor, draft.dialect));
  } while (cursor.accept(","));
  if (backslash) {
    cursor.expect(":", R"(write \exists Y: (...))");
  }
  if (!backslash) {
    refuse_other_punctuation(cursor);
  }
  return head;
}

std::optional<Count> take_count(TokenCursor& cursor) {
  if (!is_count_sign(cursor.peek())) {
    return std::nullopt;
  }
  const Token sign = cursor.next();
  const std::uint64_t bound = cursor.whole_number("the count", max_counting_bound);
  if (sign.is("<") && bound > 0) {
    return Count{Kind::at_most, bound - 1};
  }
  if (sign.is(">=") || sign.is("<")) {
    return Count{Kind::at_least, bound, sign.is("<")};
  }
  if (sign.is("<=") || sign.is(">")) {
    return Count{Kind::at_most, bound, sign.is(">")};
  }
  return Count{Kind::exactly, bound, sign.is("!=")};
}

Formula counted_formula(const Count& count, Argument variable, Formula body, bool other) {
  Formula formula = quantified(count.kind, std::move(variable), std::move(body), count.bound);
  formula.other = other;
  return count.negated ? negated(std::move(formula)) : std::move(formula);
}

}  // namespace aggcheck
