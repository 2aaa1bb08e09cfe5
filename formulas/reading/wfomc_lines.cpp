#include "formulas/reading/wfomc_lines.hpp"

#include <algorithm>

#include "formulas/reading/declarations.hpp"
#include "formulas/reading/quantifiers.hpp"
#include "formulas/reading/terms.hpp"

namespace aggcheck {
namespace {

using Kind = Formula::Kind;

void take_exactly_one(TokenCursor& cursor, Draft& draft) {
  const Token first = cursor.next();
  const Token open = cursor.next();
  std::vector<Formula> atoms;
  do {
    // Each new predicate excludes all the earlier ones.
    draft.grow(atoms.size(), cursor);
    atoms.push_back(generic_atom(take_name(cursor, "a predicate"), 1));
  } while (cursor.accept(","));
  cursor.close(open, "',' or ']'");
  cursor.expect(".", "ExactlyOne is supported as a hard formula by itself");
  const Span span = cursor.span_from(first);
  add_implied(draft, {.formula = joined(Kind::disjunction, atoms), .span = span});
  for (std::size_t later = 1; later < atoms.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      Formula both = joined(Kind::conjunction, atoms[earlier], atoms[later]);
      add_implied(draft, {.formula = negated(std::move(both)), .span = span});
    }
  }
}

void take_cardinality(TokenCursor& cursor, Draft& draft) {
  const Token first = cursor.peek();
  const auto refuse = [&] {
    cursor.fail(first, "this cardinality constraint is not a counting quantifier",
                "only one unary predicate against a number is supported, as in |P| = 2");
  };
  if (!cursor.accept("|")) {
    refuse();
  }
  const std::string_view name = take_name(cursor, "a predicate");
  cursor.expect("|");
  const std::optional<Count> count = take_count(cursor);
  if (!count || !cursor.peek().starts_line || draft.non_unary.contains(name)) {
    refuse();
  }
  Formula atom = generic_atom(name, 1);
  const Argument variable = atom.arguments.front();
  add_implied(draft, {.formula = counted_formula(*count, variable, std::move(atom)),
                      .span = cursor.span_from(first)});
}

}  // namespace

bool take_wfomc_constraint(TokenCursor& cursor, Draft& draft) {
  const Token& first = cursor.peek();
  if (first.is_keyword("exactlyone") && cursor.peek(1).is("[")) {
    take_exactly_one(cursor, draft);
    return true;
  }
  if (first.is("|") || (first.is_number() && cursor.peek(1).is("|"))) {
    take_cardinality(cursor, draft);
    return true;
  }
  return false;
}

bool is_evidence(const Formula& formula) {
  const Formula& atom = formula.kind == Kind::negation ? formula.operands.front() : formula;
  return atom.kind == Kind::atom && atom.arguments.size() == 1 && atom.arguments.front().constant;
}

}  // namespace aggcheck
