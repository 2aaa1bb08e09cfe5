#include "formulas/reading/draft.hpp"

#include <fmt/format.h>

#include "formulas/syntax/input_limits.hpp"

namespace aggcheck {

void Draft::note(std::string_view topic, Diagnostic diagnostic) {
  if (topics.emplace(topic).second) {
    model.notes.push_back(std::move(diagnostic));
  }
}

void Draft::note_reading(std::string_view topic, Diagnostic diagnostic) {
  if (!dialect_given) {
    note(topic, std::move(diagnostic));
  }
}

void Draft::grow(std::size_t count, const Span& span) {
  nodes += count;
  if (nodes > max_nodes) {
    throw InputError({.span = span,
                      .message = "the model is too large",
                      .hint = fmt::format("the limit is {} atoms, arguments, connectives and "
                                          "numbers, with templates and clauses written out",
                                          max_nodes)});
  }
}

void Draft::grow(std::size_t count, const TokenCursor& cursor) {
  grow(count, nodes + count > max_nodes ? cursor.span(cursor.peek()) : Span{});
}

void check_nesting(std::size_t depth, const TokenCursor& cursor, const Token& token) {
  if (depth > max_nesting) {
    cursor.fail(token, fmt::format("the nesting is deeper than the limit of {}", max_nesting),
                "brackets, negations, quantifiers and chains of arrows nest; chains of ^ and v "
                "do not");
  }
}

std::size_t node_count(const Formula& formula) {
  // Long names count for more, since a template copies them.
  std::size_t count = 1 + formula.predicate.size() / 64;
  for (const Argument& argument : formula.arguments) {
    count += 1 + (argument.name.size() + argument.domain.size()) / 64;
  }
  for (const Formula& operand : formula.operands) {
    count += node_count(operand);
  }
  return count;
}

std::size_t node_count(const Expression& expression) {
  const std::size_t bits = cln::integer_length(cln::numerator(expression.number)) +
                           cln::integer_length(cln::denominator(expression.number));
  std::size_t count = 1 + bits / 256 + expression.parameter.size() / 64;
  for (const Expression& operand : expression.operands) {
    count += node_count(operand);
  }
  return count;
}

}  // namespace aggcheck
