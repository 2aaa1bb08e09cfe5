// The lines of a net; see printer.hpp.
#include <fmt/format.h>

#include <utility>

#include "formulas/syntax/expression_builders.hpp"
#include "formulas/writing/notation.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

/// The first value of any other node is a negation.
bool has_named_values(const SpecNode& node) {
  return node.values[0].kind == Formula::Kind::atom;
}

/// Nothing without a guard.
std::string guard_text(const SpecNode& node) {
  if (!node.guard) {
    return "";
  }
  std::string text = fmt::format(" when {} default", to_string(*node.guard));
  if (!has_named_values(node)) {
    return text + " " + to_string(node.fallback[1]);
  }
  for (std::size_t value = 0; value < node.values.size(); ++value) {
    text += fmt::format(" {}={}", native_argument(named_constants(node.values[value]).at(0)),
                        to_string(node.fallback[value]));
  }
  return text;
}

bool is_comparison_of_numbers(const Expression& expression) {
  return expression.kind == Expression::Kind::infix && expression.parameter != "and" &&
         expression.parameter != "or";
}

/// The same aggregator without `not` and without chains such as `1 <= n1 <= 3`, which a printed
/// expression would group otherwise.
Expression with_plain_conditions(Expression aggregator) {
  std::vector<Expression>& operands = aggregator.operands;
  if (is_comparison_of_numbers(aggregator) && is_comparison_of_numbers(operands[0])) {
    Expression earlier = std::exchange(operands[0], Expression(operands[0].operands[1]));
    aggregator = build::infix("and", {std::move(earlier), aggregator});
  }
  for (Expression& operand : operands) {
    operand = with_plain_conditions(std::move(operand));
  }
  return aggregator.parameter == "!" ? build::infix("=", {operands[0], Expression()}) : aggregator;
}

std::string_view rule_name(CombiningRule rule) {
  return rule == CombiningRule::average    ? "average"
         : rule == CombiningRule::noisy_or ? "noisy-or"
                                           : "noisy-and";
}

std::vector<std::string> table_lines(const SpecNode& node, const NodeTable& table) {
  std::vector<std::string> lines;
  for (const TableRow& row : table.rows) {
    const bool has_parents = row.condition.kind != Formula::Kind::truth;
    const std::string parents = has_parents ? " | " + parents_text(row.condition) : "";
    for (std::size_t value = has_named_values(node) ? 0 : 1; value < node.values.size(); ++value) {
      lines.push_back(fmt::format("P({}{}) = {}", to_string(node.values[value]), parents,
                                  to_string(row.probabilities[value])));
    }
  }
  if (node.guard || !node.counted.empty()) {
    lines.push_back(
        fmt::format("#combine {} {}{}", node.predicate, rule_name(table.rule), guard_text(node)));
  }
  return lines;
}

}  // namespace

std::string parents_text(const Formula& condition) {
  return spell(condition, Notation{.conjunction = ", "});
}

std::vector<std::string> net_lines(const SpecNode& node) {
  if (const auto* table = std::get_if<NodeTable>(&node.law)) {
    return table_lines(node, *table);
  }
  const auto& [probability, formula] = std::get<NodeAggregator>(node.law);
  const bool bracketed =
      probability.kind == Expression::Kind::sum && probability.operands.size() == 1;
  return {fmt::format(
      "P({}) = {} of {}{}", to_string(node.values[1]),
      to_string(with_plain_conditions(bracketed ? probability.operands[0] : probability)),
      to_string(formula), guard_text(node))};
}

}  // namespace aggcheck
