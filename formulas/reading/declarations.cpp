#include "formulas/reading/declarations.hpp"

#include <fmt/format.h>

#include "formulas/reading/formula_parser.hpp"
#include "formulas/reading/terms.hpp"
#include "formulas/reading/tuffy_lines.hpp"
#include "formulas/reading/weight_parser.hpp"
#include "formulas/syntax/input_limits.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

void count_members(std::uint64_t count, const TokenCursor& cursor, Draft& draft) {
  draft.members += count;
  if (draft.members > max_members) {
    cursor.fail(cursor.peek(), fmt::format("the domains have more than {} members", max_members),
                "that is the limit; a population of any size needs no list of members");
  }
}

bool is_ellipsis(const Token& token) {
  return token.is("...") || token.is("..");
}

/// `1,...,9`, also without the commas.
bool take_range(TokenCursor& cursor, Draft& draft, Domain& domain) {
  const Token first = cursor.peek();
  if (!first.is_number() || !is_ellipsis(cursor.peek(cursor.peek(1).is(",") ? 2 : 1))) {
    return false;
  }
  const std::uint64_t low = cursor.whole_number("the start of the range", max_counting_bound);
  cursor.accept(",");
  cursor.next();
  cursor.accept(",");
  const std::uint64_t high = cursor.whole_number("the end of the range", max_counting_bound);
  if (high < low) {
    cursor.fail(first, "the range is empty", "write the smaller number first");
  }
  if (draft.dialect.python) {
    draft.note("range", {cursor.span_from(first), "this is read as a range",
                         "pracmln and ProbCog would take '...' for a member's name"});
  }
  count_members(high - low + 1, cursor, draft);
  for (std::uint64_t member = low; member <= high; ++member) {
    domain.constants.push_back(std::to_string(member));
  }
  return true;
}

void take_members(TokenCursor& cursor, Draft& draft, Domain& domain) {
  const Token open = cursor.next();
  while (!cursor.peek().is("}") && !cursor.peek().is_end()) {
    const Token first = cursor.peek();
    if (draft.dialect.forclift && first.is_name() && begins_in_lower_case(first.text)) {
      cursor.fail(first, "a sub-domain is not supported", "a member begins in upper case");
    }
    if (!take_range(cursor, draft, domain)) {
      count_members(1, cursor, draft);
      domain.constants.push_back(take_member(cursor, draft.dialect));
    }
    if (!cursor.accept(",")) {
      break;
    }
  }
  cursor.close(open, "',' or '}'");
}

/// Names the members that a size leaves unnamed, so that the domain can be fixed at that size.
void fill_to_size(Domain& domain, std::uint64_t size, Draft& draft) {
  if (domain.constants.size() > size) {
    throw InputError({domain.span, "the domain lists more members than its size",
                      "raise the size, or leave it out"});
  }
  if (draft.members + size > max_members || size * domain.name.size() > max_input_bytes) {
    throw InputError({domain.span,
                      fmt::format("the domains have more than {} members", max_members),
                      "that is the limit; a verdict holds for all sizes, so any size will do"});
  }
  draft.members += size;
  const NameSet listed(domain.constants.begin(), domain.constants.end());
  for (std::uint64_t index = 0; domain.constants.size() < size; ++index) {
    if (std::string name = domain.name + std::to_string(index); !listed.contains(name)) {
      domain.constants.push_back(std::move(name));
    }
  }
}

/// The slots of a declaration, or nothing if the bracket holds anything else.
std::optional<std::vector<Predicate::Slot>> take_slots(TokenCursor& cursor, const Draft& draft) {
  std::vector<Predicate::Slot> slots;
  if (!cursor.peek().is("(") || cursor.peek().starts_line) {
    return slots;
  }
  cursor.next();
  while (!cursor.accept(")")) {
    if ((!slots.empty() && !cursor.accept(",")) || !cursor.peek().is_name() ||
        slots.size() > max_variables) {
      return std::nullopt;
    }
    Predicate::Slot slot{.domain = std::string(take_name(cursor, "a domain"))};
    if (draft.dialect.tuffy && cursor.peek().is_name()) {
      static_cast<void>(take_name(cursor, "the name of the argument"));
    }
    if (cursor.accept("!")) {
      slot.values = Predicate::Values::exactly_one;
    } else if ((draft.dialect.python || draft.dialect_given) && cursor.accept("?")) {
      slot.values = Predicate::Values::at_most_one;
    }
    slots.push_back(std::move(slot));
  }
  return slots;
}

/// One of Forclift's two factors after a declaration.
void take_declared_factor(TokenCursor& cursor, Draft& draft, Formula literal, const Token& line) {
  if (cursor.peek().starts_line) {
    cursor.fail(line, "a declaration takes two factors, for true and false",
                "write them as in 'p(person) 2.0 1.0'");
  }
  Expression factor = take_factor(cursor, draft);
  add_factor(draft, std::move(factor), std::move(literal), cursor.span_from(line));
}

bool is_usual_variable(std::string_view name) {
  return name == "x" || name == "y" || name == "z";
}

/// Whether a bare atom is a formula without a weight. As in Alchemy, the first mention declares.
bool is_unit_formula(std::string_view name, const std::vector<Predicate::Slot>& slots,
                     const Draft& draft) {
  if (draft.predicates.contains(name)) {
    return slots.empty() || find_predicate(draft.model, std::string(name))->slots != slots;
  }
  return draft.arities.contains(name) && !slots.empty() && is_usual_variable(slots[0].domain);
}

void mark_places(const Formula& formula, DraftStatement& entry) {
  if (formula.kind == Formula::Kind::atom || is_quantifier(formula.kind)) {
    entry.places.push_back({entry.statement.span.offset, entry.statement.span.length});
  }
  for (const Formula& operand : formula.operands) {
    mark_places(operand, entry);
  }
}

}  // namespace

bool take_domain(TokenCursor& cursor, Draft& draft) {
  const Token first = cursor.peek();
  if (!first.is_name()) {
    return false;
  }
  TokenCursor rest = cursor;
  Domain domain{.name = std::string(take_name(rest, "a domain"))};
  domain.span = rest.span_from(first);
  if (!rest.accept("=")) {
    return false;
  }
  std::optional<std::uint64_t> size;
  const bool sized = draft.dialect.forclift || draft.dialect.wfomc;
  if (sized && rest.peek().is_number() && (rest.peek(1).is("{") || rest.peek(1).starts_line)) {
    size = rest.whole_number("the size", max_counting_bound);
  }
  if (!size && !rest.peek().is("{")) {
    return false;
  }
  cursor = rest;
  if (cursor.peek().is("{")) {
    take_members(cursor, draft, domain);
  }
  if (size) {
    fill_to_size(domain, *size, draft);
  }
  if (draft.dialect.wfomc && !draft.model.domains.empty()) {
    cursor.fail(first, "a WFOMC file has just one domain", "remove this one");
  }
  expect_line_end(cursor, "a declaration stands alone on its line, with no full stop");
  draft.grow(1, cursor);
  draft.model.domains.push_back(std::move(domain));
  return true;
}

bool take_predicate(TokenCursor& cursor, Draft& draft) {
  TokenCursor rest = cursor;
  const bool closed = draft.dialect.tuffy && take_declaration_marks(rest);
  const Token first = rest.peek();
  if (!first.is_name() || draft.dialect.wfomc) {
    return false;
  }
  if (names_weight(first, draft) && rest.peek(1).spaced && !rest.peek(1).starts_line) {
    return false;
  }
  const std::string_view name = take_name(rest, "a predicate");
  // Tuffy makes nothing of a star after the name.
  if (draft.dialect.tuffy && !rest.peek().spaced) {
    rest.accept("*");
  }
  std::optional<std::vector<Predicate::Slot>> slots = take_slots(rest, draft);
  if (!slots) {
    return false;
  }
  const Token& after = rest.peek();
  const bool factors =
      draft.dialect.forclift && !after.starts_line && (after.is_number() || after.is("-"));
  if (!factors && (!after.starts_line || continues_formula(rest, draft) || after.is("."))) {
    return false;
  }
  if (draft.unweighted && !factors && !closed && is_unit_formula(name, *slots, draft)) {
    return false;
  }
  cursor = rest;
  if (closed) {
    draft.closed.emplace_back(name);
  }
  const std::size_t arity = slots->size();
  draft.grow(1 + arity, cursor);
  draft.model.predicates.push_back({std::string(name), std::move(*slots), cursor.span_from(first)});
  draft.predicates.emplace(name);
  if (factors) {
    take_declared_factor(cursor, draft, generic_atom(name, arity), first);
    take_declared_factor(cursor, draft, negated(generic_atom(name, arity)), first);
    expect_line_end(cursor, "a declaration takes two factors, for true and false");
  }
  return true;
}

bool take_macro(TokenCursor& cursor, Draft& draft) {
  if (!draft.dialect.python || !cursor.peek().is("$") || !cursor.peek(2).is("=")) {
    return false;
  }
  cursor.next();
  const Token name = cursor.name("a name after '$'");
  cursor.next();
  const Token first = cursor.peek();
  Expression value = parse_weight(cursor, draft, ArithmeticEnd::line);
  const Expression& unsigned_value =
      value.kind == Expression::Kind::negation ? value.operands.front() : value;
  const bool chain = unsigned_value.kind == Expression::Kind::sum ||
                     unsigned_value.kind == Expression::Kind::product;
  // The span of a bracketed expression leaves its brackets out.
  const bool loose = chain && !(first.is("(") && value.span.offset > first.offset);
  const Macro& earlier =
      draft.macros.try_emplace(std::string(name.text), Macro{value, loose}).first->second;
  if (to_string(earlier.value) != to_string(value) || earlier.loose != loose) {
    cursor.fail(name, fmt::format("'${}' is set again, to another value", name.text),
                "pracmln gives it the last value everywhere, in the lines above too; set it once, "
                "or give each value its own name");
  }
  expect_line_end(cursor, "the line defines one weight");
  return true;
}

void expect_line_end(const TokenCursor& cursor, std::string hint) {
  if (!cursor.peek().starts_line) {
    cursor.unexpected("the end of the line", std::move(hint));
  }
}

Formula generic_atom(std::string_view predicate, std::size_t arity) {
  Formula atom{.kind = Formula::Kind::atom, .predicate = std::string(predicate)};
  for (std::size_t index = 1; index <= arity; ++index) {
    atom.arguments.push_back({.name = arity == 1 ? "x" : fmt::format("x{}", index)});
  }
  return atom;
}

Expression take_factor(TokenCursor& cursor, Draft& draft) {
  Expression factor = parse_weight(cursor, draft, ArithmeticEnd::space);
  const std::optional<Rational> value = rational_value(factor);
  if (value && cln::minusp(*value)) {
    throw InputError({factor.span, "a negative factor is not supported",
                      "with it the model is not a probability distribution"});
  }
  return factor;
}

void add_factor(Draft& draft, Expression factor, Formula literal, const Span& span) {
  const std::optional<Rational> value = rational_value(factor);
  if (value == Rational(0)) {
    add_implied(draft, {.formula = opposite(std::move(literal)), .span = span});
  } else if (value != Rational(1)) {
    const Span written = factor.span;
    Expression weight = applied(Expression::Kind::log, std::move(factor), written);
    add_implied(draft, {std::move(weight), std::move(literal), span});
  }
}

bool is_closed_world_declaration(const Formula& formula, const Draft& draft) {
  if (formula.kind != Formula::Kind::negation || !formula.other) {
    return false;
  }
  const Formula& atom = formula.operands.front();
  return atom.kind == Formula::Kind::atom && !draft.predicates.contains(atom.predicate) &&
         !atom.arguments.empty() && !is_usual_variable(atom.arguments.front().name);
}

void add_implied(Draft& draft, Statement statement) {
  draft.grow(node_count(statement.formula), statement.span);
  DraftStatement entry{.statement = std::move(statement)};
  mark_places(entry.statement.formula, entry);
  draft.statements.push_back(std::move(entry));
}

}  // namespace aggcheck
