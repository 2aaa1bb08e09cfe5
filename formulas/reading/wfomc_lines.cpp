#include "formulas/reading/wfomc_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "formulas/reading/declarations.hpp"
#include "formulas/reading/formula_parser.hpp"
#include "formulas/reading/quantifiers.hpp"
#include "formulas/reading/terms.hpp"

namespace aggcheck {
namespace {

using Kind = Formula::Kind;

/// False, and no move, if it is only the beginning of a formula.
bool take_exactly_one_line(TokenCursor& cursor, Draft& draft) {
  const Token first = cursor.peek();
  TokenCursor rest = cursor;
  Conjuncts parts = take_exactly_one(rest, draft);
  if (!rest.accept(".")) {
    return false;
  }
  cursor = rest;
  for (Formula& part : parts) {
    add_implied(draft, {.formula = std::move(part), .span = cursor.span_from(first)});
  }
  return true;
}

/// Takes the name of a predicate, which in a .wfomcs file the sentence must have.
std::pair<std::string_view, std::size_t> take_name_and_arity(TokenCursor& cursor,
                                                             const Draft& draft) {
  const Token first = cursor.peek();
  const std::string_view name = take_name(cursor, "a predicate");
  const auto found = draft.arities.find(name);
  if (found == draft.arities.end() && draft.dialect.one_sentence) {
    cursor.fail(first, fmt::format("the sentence has no predicate '{}'", name),
                "correct the spelling, or remove the line");
  }
  return {name, found == draft.arities.end() ? 1 : found->second};
}

void take_cardinality(TokenCursor& cursor, Draft& draft) {
  const Token first = cursor.peek();
  const auto refuse = [&](std::string_view kind) {
    cursor.fail(first,
                fmt::format("this cardinality constraint {} is not a counting quantifier", kind),
                "only one unary predicate against a number is supported, as in |P| = 2");
  };
  if (first.is_number() && cursor.number() != 1) {
    refuse("with a coefficient");
  }
  if (!cursor.accept("|")) {
    refuse("in brackets");
  }
  const auto [name, arity] = take_name_and_arity(cursor, draft);
  if (arity != 1) {
    refuse(fmt::format("on the {} '{}'", arity == 0 ? "proposition" : "relation", name));
  }
  if (!cursor.accept("|")) {
    refuse("on an atom");
  }
  const std::optional<Count> count = take_count(cursor);
  if (!count || !cursor.peek().starts_line) {
    refuse(cursor.peek().is("+") || cursor.peek().is("-") ? "on several predicates"
                                                          : "of another form");
  }
  Formula atom = generic_atom(name, 1);
  const Argument variable = atom.arguments.front();
  add_implied(draft, {.formula = counted_formula(*count, variable, std::move(atom)),
                      .span = cursor.span_from(first)});
}

/// `2.7 1 aux`.
void take_factor_line(TokenCursor& cursor, Draft& draft) {
  constexpr const char* hint = "write the factors for true and false first, as in '2.7 1 aux'";
  const Token first = cursor.peek();
  Expression when_true = take_factor(cursor, draft);
  if (cursor.peek().starts_line || cursor.peek().is_name()) {
    cursor.fail(first, "a predicate takes two factors, for true and false", hint);
  }
  Expression when_false = take_factor(cursor, draft);
  const auto [name, arity] = take_name_and_arity(cursor, draft);
  if (!draft.with_factors.emplace(name).second) {
    cursor.fail(first, fmt::format("'{}' has factors already", name),
                "WFOMC takes only the last line; remove the other");
  }
  const Span span = cursor.span_from(first);
  add_factor(draft, std::move(when_true), generic_atom(name, arity), span);
  add_factor(draft, std::move(when_false), negated(generic_atom(name, arity)), span);
}

std::size_t place_count(const Formula& formula) {
  std::size_t count = formula.kind == Kind::atom || !formula.arguments.empty() ? 1 : 0;
  for (const Formula& operand : formula.operands) {
    count += place_count(operand);
  }
  return count;
}

/// A hard formula holds for all values of its free variables, so leading universal quantifiers can
/// go. `places` begins with those of the formula.
void add_conjuncts(Formula formula, std::span<const DraftStatement::Place> places,
                   const Span& sentence, Draft& draft) {
  if (formula.kind == Kind::forall) {
    add_conjuncts(std::move(formula.operands.front()), places.subspan(1), sentence, draft);
    return;
  }
  if (formula.kind == Kind::conjunction) {
    for (Formula& operand : formula.operands) {
      const std::size_t count = place_count(operand);
      add_conjuncts(std::move(operand), places.first(count), sentence, draft);
      places = places.subspan(count);
    }
    return;
  }
  Span span = sentence;
  if (!places.empty()) {
    span.offset = places.front().offset;
    span.length = places.back().offset + places.back().length - span.offset;
  }
  draft.statements.push_back({.statement = {.formula = std::move(formula), .span = std::move(span)},
                              .places = {places.begin(), places.end()}});
}

}  // namespace

bool take_wfomc_constraint(TokenCursor& cursor, Draft& draft) {
  const Token& first = cursor.peek();
  if (starts_exactly_one(cursor)) {
    return take_exactly_one_line(cursor, draft);
  }
  if (first.is("|") || ((first.is_number() || first.is("(")) && cursor.peek(1).is("|"))) {
    take_cardinality(cursor, draft);
    return true;
  }
  if (draft.dialect.one_sentence && (first.is_number() || first.is("-") || first.is("+"))) {
    take_factor_line(cursor, draft);
    return true;
  }
  return false;
}

bool starts_exactly_one(const TokenCursor& cursor) {
  return cursor.peek().is_keyword("exactlyone") && cursor.peek(1).is("[");
}

Conjuncts take_exactly_one(TokenCursor& cursor, Draft& draft) {
  constexpr std::size_t nodes_of_an_exclusion = 6;
  cursor.next();
  const Token open = cursor.next();
  std::vector<Formula> atoms;
  do {
    // Each new predicate excludes all the earlier ones.
    draft.grow(nodes_of_an_exclusion * atoms.size(), cursor);
    atoms.push_back(generic_atom(take_name(cursor, "a predicate"), 1));
    draft.arities.try_emplace(atoms.back().predicate, 1);
  } while (cursor.accept(","));
  cursor.close(open, "',' or ']'");
  Conjuncts parts{joined(Kind::disjunction, atoms)};
  for (std::size_t later = 1; later < atoms.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      parts.push_back(negated(joined(Kind::conjunction, atoms[earlier], atoms[later])));
    }
  }
  return parts;
}

void take_sentence(TokenCursor& cursor, Draft& draft) {
  constexpr const char* hint =
      "a .wfomcs file has one sentence, whose parts are joined by &, and then a line such as "
      "'person = 10'";
  const Token first = cursor.peek();
  if (first.is_number() || first.is("-")) {
    cursor.fail(first, "the sentence of a .wfomcs file takes no weight",
                "a file of weighted formulas ends in .mln");
  }
  DraftStatement entry = parse_formula(cursor, draft);
  const Span span = cursor.span_from(first);
  if (!take_domain(cursor, draft)) {
    refuse_token(cursor, draft.dialect, "a connective or the domain", hint);
  }
  if (const std::vector<Argument> free = free_variables(entry.statement.formula); !free.empty()) {
    throw InputError({span, "the sentence has a free variable",
                      R"(bind each variable, as in \forall X: (...))"});
  }
  add_conjuncts(std::move(entry.statement.formula), entry.places, span, draft);
}

bool is_evidence(const Formula& formula) {
  const Formula& atom = formula.kind == Kind::negation ? formula.operands.front() : formula;
  return atom.kind == Kind::atom && atom.arguments.size() == 1 && atom.arguments.front().constant;
}

}  // namespace aggcheck
