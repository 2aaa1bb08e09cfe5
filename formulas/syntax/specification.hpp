// What the children of a model are meant to be: a net whose other predicates are inputs.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "formulas/syntax/diagnostic.hpp"
#include "formulas/syntax/expression.hpp"
#include "formulas/syntax/formula.hpp"

namespace aggcheck {

/// How the probabilities of several instances of a node's parents are merged.
enum class CombiningRule { average, noisy_or, noisy_and };

struct TableRow {
  /// A conjunction of one literal for each parent; `truth` if there is none. The rows of a table
  /// exclude each other, and cover all worlds in which each functional parent has one value.
  Formula condition;
  /// For each of the node's values; they sum to one. One that the text only implies has no span.
  std::vector<Expression> probabilities;
  Span span;
};

struct NodeTable {
  std::vector<TableRow> rows;
  /// A node that counts no variable has one instance, of which any rule gives the row.
  CombiningRule rule = CombiningRule::average;
};

/// n1 instances satisfy the guard and the formula, and n0 the guard alone.
struct NodeAggregator {
  /// P(child), in n0, n1, n and parameters, as it is written: `noisy-or(a)`, `n1/n`.
  Expression probability;
  Formula formula;
};

struct SpecNode {
  std::string predicate;
  /// The child's own variables, all different; a functional argument is not among them.
  std::vector<Argument> index;
  /// That the child has each value: `!B(x)` and `B(x)`, or one atom for each value of its
  /// functional argument.
  std::vector<Formula> values;
  /// The other free variables of the rows, the formula and the guard. Each choice of them is one
  /// instance.
  std::vector<Argument> counted;
  std::optional<Formula> guard;
  /// The probability of each value when the guard admits no instance. Present exactly with a guard:
  /// where the file has no `default`, the reader supplies the aggregator's value at n = 0 if it has
  /// one, and otherwise refuses.
  std::vector<Expression> fallback;
  std::variant<NodeTable, NodeAggregator> law;
  Span span;
  /// The line that has the guard and the default.
  Span rule_span;
};

/// Each node comes after those that it depends on. It is empty if there is no specification.
using Specification = std::vector<SpecNode>;

/// The node's values, its guard, and the conditions of its rows or its aggregator's formula.
[[nodiscard]] std::vector<const Formula*> formulas_in(const SpecNode& node);
[[nodiscard]] std::vector<Formula*> formulas_in(SpecNode& node);

/// Those of the rows and of the default. An aggregator is not among them.
[[nodiscard]] std::vector<const Expression*> probabilities_in(const SpecNode& node);
[[nodiscard]] std::vector<Expression*> probabilities_in(SpecNode& node);

/// The predicates that the node depends on.
[[nodiscard]] NameSet parents_of(const SpecNode& node);

}  // namespace aggcheck
