// A parametrized Bayes net, with every name resolved and every table complete.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formulas/aggregators/tree.hpp"
#include "formulas/logic/problem.hpp"
#include "formulas/numbers/weights.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// A value of a node: 0 and 1 for false and true, or else a member of its functional argument.
using Value = std::uint32_t;

/// A probability for each value.
using Distribution = std::vector<Real>;

/// A node with its arguments, less the functional one.
struct NodeAtom {
  PredicateId node = 0;
  std::vector<Term> arguments;

  friend auto operator<=>(const NodeAtom&, const NodeAtom&) = default;
};

/// A literal, such as that after `when`.
struct Guard {
  NodeAtom atom;
  Value value = 1;
  bool negated = false;

  [[nodiscard]] bool admits(Value found) const { return (found == value) != negated; }
};

enum class Rule {
  average,
  noisy_or,
  noisy_and,
  /// Each row is certain, and the aggregator takes the counts of the false rows and the true ones.
  by_counts,
  /// The node is true where its two arguments are one individual. It has no table.
  equality,
};

struct NetNode {
  /// Of a node with a functional argument: the place of that argument.
  std::optional<std::size_t> value_place;
  Value values = 2;
  /// Variable i of the atoms below. The first `arity` are the node's own arguments; each choice of
  /// individuals for the others is one instance of its parents.
  std::vector<Term> variables;
  std::vector<std::string> variable_names;
  std::size_t arity = 0;
  std::vector<NodeAtom> parents;
  /// A row for each choice of the parents' values.
  std::map<std::vector<Value>, Distribution> table;
  /// A node without `#combine` has one instance, of which any rule gives the row.
  Rule rule = Rule::average;
  /// With `by_counts`.
  aggregators::Tree aggregator{Real()};
  bool aggregator_has_parameters = false;
  /// Values that replace parameters in what the aggregator gives.
  Valuation settings;
  std::optional<Guard> guard;
  /// Serves when the guard admits no instance.
  Distribution fallback;
  /// From `#frequency`.
  std::map<Value, Real> frequencies;
  /// Its first row.
  Span span;

  /// The parents, and then the guard's atom.
  [[nodiscard]] std::vector<NodeAtom> inputs() const;

  /// With `by_counts`: the probabilities at these counts. Throws InputError if they are none, and
  /// BudgetExceeded if they cannot be settled.
  [[nodiscard]] Distribution row_at(std::uint64_t n0, std::uint64_t n1) const;
};

struct Net {
  /// The declarations, the specification and the notes; it has no statements.
  Model model;
  /// Relation i is node i, with its functional argument.
  Vocabulary vocabulary;
  /// After those of the relations come nodes for the parts of formulas, which are certain given
  /// their parents.
  std::vector<NetNode> nodes;
  /// The domains of the variables that stand for a node's value in a formula.
  std::set<DomainId> value_ranges;
  Weights weights;
  /// The probabilities as they were written.
  std::vector<Expression> written;
  /// What is likely to be a slip.
  std::vector<Diagnostic> warnings;

  [[nodiscard]] bool is_formula(PredicateId node) const {
    return node >= vocabulary.relations.size();
  }
};

/// The node and the value that an atom of the node's relation speaks of.
[[nodiscard]] std::pair<NodeAtom, Value> split_value(const NetNode& node, PredicateId relation,
                                                     std::vector<Term> arguments);

/// Such as `!Smart(s)` or `Grade(s,High)`.
[[nodiscard]] std::string literal_text(const Vocabulary& vocabulary, const NetNode& node,
                                       const NodeAtom& atom, Value value,
                                       const std::function<std::string(Term)>& name_of);

}  // namespace aggcheck
