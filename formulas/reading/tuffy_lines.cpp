#include "formulas/reading/tuffy_lines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/reading/terms.hpp"

namespace aggcheck {
namespace {

void take_label(TokenCursor& cursor) {
  if (!cursor.peek().is("[") || !cursor.peek(cursor.peek(1).is("+") ? 2 : 1).is_keyword("label")) {
    return;
  }
  const Token open = cursor.next();
  cursor.accept("+");
  cursor.next();
  cursor.accept("+");
  cursor.close(open, "']'");
  if (cursor.peek().kind != Token::Kind::quoted) {
    cursor.unexpected("the text of the label", "write it as in [Label] \"smoking\"");
  }
  cursor.next();
}

/// A rule may begin with marks that no clause has, so its sign is looked for first.
void refuse_rule(TokenCursor cursor, const Dialect& dialect) {
  do {
    if (cursor.peek().is(":-") || cursor.peek().is(":=")) {
      refuse_token(cursor, dialect, "a clause", "");
    }
    cursor.next();
  } while (!cursor.peek().starts_line);
}

bool compares(const Formula& formula, const Argument& variable) {
  if (formula.kind == Formula::Kind::equality) {
    return std::ranges::count(formula.arguments, variable) > 0;
  }
  return std::ranges::any_of(formula.operands,
                             [&](const Formula& operand) { return compares(operand, variable); });
}

}  // namespace

bool take_declaration_marks(TokenCursor& cursor) {
  // Tuffy itself makes nothing of `+` and `@`.
  cursor.accept("+");
  const bool closed = cursor.accept("*") || cursor.accept("**");
  cursor.accept("@");
  return closed;
}

void take_clause_marks(TokenCursor& cursor, Draft& draft) {
  take_label(cursor);
  refuse_rule(cursor, draft.dialect);
  const Token first = cursor.peek();
  if ((first.is_keyword("fd") && cursor.peek(1).is(":")) ||
      (first.is_keyword("functional") && cursor.peek(1).is_keyword("dependency"))) {
    cursor.fail(first, "a functional dependency is not supported",
                "mark the dependent argument instead, as in Grade(student, grade!)");
  }
  if (cursor.accept("@")) {
    draft.note("fixed weight", {cursor.span(first), "the '@' before a weight is passed over",
                                "it matters only to learning"});
  }
  if (cursor.peek().is_name() && cursor.peek(1).is(":")) {
    cursor.fail(cursor.peek(), "a weight that is taken from a variable is not supported",
                "write one clause, with a number, for each value");
  }
}

void refuse_existential_comparison(const DraftStatement& entry) {
  const Formula* formula = &entry.statement.formula;
  for (; formula->kind == Formula::Kind::exists; formula = &formula->operands.front()) {
    const Argument& variable = formula->arguments.front();
    if (compares(*formula, variable)) {
      throw InputError(
          {entry.statement.span,
           fmt::format("a comparison of the existential variable '{}' is not supported",
                       variable.name),
           "Tuffy takes it for a filter on the variable's values, not for a part of the clause; "
           "say which you mean in the native syntax"});
    }
  }
}

void note_closed_world(Draft& draft) {
  if (draft.closed.empty()) {
    return;
  }
  draft.note("closed world",
             {find_predicate(draft.model, draft.closed.front())->span,
              "a predicate with Tuffy's closed-world mark '*' is read as an ordinary one, whose "
              "atoms may be true or false",
              fmt::format("the mark is about evidence: 'marginal --evidence DB --closed {}' makes "
                          "false what DB does not list",
                          fmt::join(draft.closed, ","))});
}

}  // namespace aggcheck
