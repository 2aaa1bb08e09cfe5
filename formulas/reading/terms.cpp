#include "formulas/reading/terms.hpp"

#include <fmt/format.h>

#include <array>

namespace aggcheck {
namespace {

/// Keeps looking ahead from taking quadratic time on a line such as `a.a.a.a.`
constexpr int max_name_parts = 64;

bool is_word(const Token& token) {
  return token.is_name() || token.is_number();
}

/// Moves past a word and all that is joined to it, directly or by one of the `marks`.
void skip_joined(TokenCursor& cursor, std::string_view marks) {
  cursor.next();
  for (int parts = 1; parts < max_name_parts && !cursor.peek().spaced; ++parts) {
    const Token& token = cursor.peek();
    if (!is_word(token)) {
      if (token.text.size() != 1 || marks.find(token.text) == std::string_view::npos) {
        return;
      }
      if (const Token after = cursor.peek(1); after.spaced || !is_word(after)) {
        return;
      }
    }
    cursor.next();
  }
}

/// False, and no move, if the cursor is not at an argument.
bool skip_argument(TokenCursor& cursor, const Dialect& dialect) {
  const Token first = cursor.peek();
  if (first.kind == Token::Kind::quoted) {
    cursor.next();
    return true;
  }
  const bool is_prac = dialect.variables == Dialect::Variables::question_mark;
  if (first.is("-") || (is_prac && first.is("?"))) {
    const Token after = cursor.peek(1);
    if (after.spaced || !(first.is("-") ? after.is_number() : is_word(after))) {
      return false;
    }
    cursor.next();
  } else if (!is_word(first)) {
    return false;
  }
  skip_joined(cursor, is_prac ? "-.:;/~$" : "-");
  return true;
}

struct Refusal {
  /// Spellings, each with a space on both sides.
  std::string_view tokens;
  std::string_view message;
  std::string_view hint;
};

constexpr std::array<Refusal, 7> refusals = {{
    {" :- := ", "a rule with ':-' or ':=', as in LoMRF and Tuffy, is not supported",
     "write the definition as a hard formula with <=>"},
    {" , ", "a comma between formulas stands only before '=>', in Tuffy's dialect",
     "write 'and' as ^"},
    {" @ ", "'@' stands only before a weight, in Tuffy's dialect", "remove the '@'"},
    {" < > <= >= =< ", "an order comparison is not supported",
     "individuals are compared only by = and !=, and an implication is =>"},
    {" + - ++ * / % ", "arithmetic in a formula is not supported",
     "an argument is a variable or a constant, and a negation is '!'"},
    {" ) ] } ", "this bracket closes nothing",
     "the brackets are unbalanced: remove it, or add the one that opens it"},
    {" \" ' ", "this quotation mark is never closed", "close it on the same line"},
}};

constexpr std::string_view foreign_connectives =
    " & && | || ~ -> <-> ^ v => <=> ! == <> and or not AND OR NOT \\ ∃ ∀ ";

bool lists(std::string_view spellings, const Token& token) {
  return !token.is_end() && spellings.find(fmt::format(" {} ", token.text)) != std::string::npos;
}

/// Fails if the bar at the cursor is closed again on its line, as in `|r(x)| == 3`.
void refuse_cardinality(const TokenCursor& cursor) {
  TokenCursor rest = cursor;
  for (rest.next(); !rest.peek().starts_line; rest.next()) {
    if (rest.peek().is("|")) {
      cursor.fail(cursor.peek(), "a cardinality constraint is not supported in this form",
                  "count individuals with a quantifier, as in 'EXIST=3 x r(x).'; the pairs of a "
                  "relation cannot be counted");
    }
  }
}

}  // namespace

std::string_view take_name(TokenCursor& cursor, std::string_view what) {
  const Token first = cursor.peek();
  if (!first.is_name()) {
    cursor.unexpected(what, "a name begins with a letter");
  }
  skip_joined(cursor, "-");
  return cursor.text_from(first);
}

std::string take_member(TokenCursor& cursor, const Dialect& dialect) {
  const Token first = cursor.peek();
  if (!skip_argument(cursor, dialect)) {
    cursor.unexpected("a variable or a constant",
                      "a variable begins in lower case, a constant in upper case or with a digit");
  }
  // Between quotation marks, a dash or a space of another kind makes another name.
  return first.kind == Token::Kind::quoted ? composed(cursor.unquoted(first))
                                           : std::string(cursor.text_from(first));
}

Argument take_argument(TokenCursor& cursor, const Dialect& dialect) {
  const Token first = cursor.peek();
  std::string name = take_member(cursor, dialect);
  bool variable = first.is("?");
  if (variable) {
    name = begins_in_lower_case(name.substr(1)) ? name.substr(1) : "x'" + name.substr(1);
  } else if (first.is_name() && dialect.variables != Dialect::Variables::question_mark) {
    if (!begins_in_lower_case(name) && !begins_in_upper_case(name)) {
      cursor.fail(
          first, fmt::format("cannot tell whether '{}' is a variable or a constant", name),
          "begin it with a lower-case or upper-case letter, or put a constant in quotation marks");
    }
    const bool capitals = dialect.variables == Dialect::Variables::upper_case;
    variable = begins_in_upper_case(name) == capitals;
    if (variable && capitals) {
      name = with_lower_case_initial(name);
    }
  }
  if (variable && name.find_first_of("-.:;/~$") != std::string::npos) {
    throw InputError({cursor.span_from(first), "arithmetic in an argument is not supported",
                      "a variable's name is made of letters, digits and '_'"});
  }
  return {.name = std::move(name), .constant = !variable};
}

bool is_comparison(const Token& token) {
  return token.is("=") || token.is("!=") || token.is("=/=") || token.is("≠") || token.is("<>");
}

bool starts_comparison(const TokenCursor& cursor, const Dialect& dialect) {
  TokenCursor rest = cursor;
  return skip_argument(rest, dialect) && is_comparison(rest.peek());
}

void refuse_token(const TokenCursor& cursor, const Dialect& dialect, std::string_view expected,
                  std::string hint) {
  const Token& token = cursor.peek();
  const bool operand_missing = expected == "a formula" && lists(" ) ] } , ", token);
  if (token.is("|") && expected == "a formula" && !dialect.wfomc) {
    refuse_cardinality(cursor);
  }
  for (const Refusal& refusal : refusals) {
    if (lists(refusal.tokens, token) && !operand_missing) {
      cursor.fail(token, std::string(refusal.message), std::string(refusal.hint));
    }
  }
  if (lists(foreign_connectives, token)) {
    hint = dialect.wfomc ? R"(formulas are written with ~ & | -> <-> \exists X: \forall X:)"
                         : "formulas are written with ! ^ v => <=> = != EXIST FORALL";
  }
  cursor.unexpected(expected, std::move(hint));
}

}  // namespace aggcheck
