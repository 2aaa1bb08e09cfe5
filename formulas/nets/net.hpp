// A parametrized Bayes net, with every name resolved and every table complete.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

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

/// The literal after `when`.
struct Guard {
  NodeAtom atom;
  Value value = 1;
  bool negated = false;

  [[nodiscard]] bool admits(Value found) const { return (found == value) != negated; }
};

enum class Rule { average, noisy_or, noisy_and };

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
  std::optional<Guard> guard;
  /// Serves when the guard admits no instance.
  Distribution fallback;
  /// From `#frequency`.
  std::map<Value, Real> frequencies;
  /// Its first row.
  Span span;

  /// The parents, and then the guard's atom.
  [[nodiscard]] std::vector<NodeAtom> inputs() const;
};

struct Net {
  /// The declarations and the notes; it has no statements.
  Model model;
  /// Relation i is node i, with its functional argument.
  Vocabulary vocabulary;
  std::vector<NetNode> nodes;
  Weights weights;
  /// The probabilities as they were written.
  std::vector<Expression> written;
  /// What is likely to be a slip.
  std::vector<Diagnostic> warnings;
};

/// The node and the value that an atom of the node's relation speaks of.
[[nodiscard]] std::pair<NodeAtom, Value> split_value(const NetNode& node, PredicateId relation,
                                                     std::vector<Term> arguments);

/// Such as `!Smart(s)` or `Grade(s,High)`.
[[nodiscard]] std::string literal_text(const Vocabulary& vocabulary, const NetNode& node,
                                       const NodeAtom& atom, Value value,
                                       const std::function<std::string(Term)>& name_of);

}  // namespace aggcheck
