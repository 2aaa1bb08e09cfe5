// Formulas with shared subformulas. Equal parts are stored once, and the Boolean identities that
// need no search (constants, repeats, opposites, De Morgan) are applied as a formula is built.
#pragma once

#include <compare>
#include <cstdint>
#include <deque>
#include <functional>
#include <unordered_map>
#include <vector>

#include "formulas/budget.hpp"
#include "formulas/logic/ids.hpp"

namespace aggcheck {

struct Term {
  /// Constants and individuals all differ from one another; a variable may hold any of them.
  /// An individual is a variable of the distinct-individual form.
  enum class Kind : std::uint8_t { variable, constant, individual };

  Kind kind = Kind::variable;
  DomainId domain = 0;
  std::uint32_t index = 0;

  friend auto operator<=>(const Term&, const Term&) = default;
};

/// A formula in some graph: a gate or its negation.
class Node {
 public:
  constexpr Node() = default;
  constexpr Node(std::uint32_t gate, bool negated) : bits_(2 * gate + (negated ? 1 : 0)) {}
  [[nodiscard]] static constexpr Node truth(bool value) { return {0, !value}; }

  [[nodiscard]] constexpr std::uint32_t gate() const { return bits_ / 2; }
  [[nodiscard]] constexpr bool negated() const { return bits_ % 2 == 1; }
  [[nodiscard]] constexpr Node negated_if(bool flip) const { return {gate(), negated() != flip}; }
  [[nodiscard]] constexpr Node positive() const { return {gate(), false}; }
  [[nodiscard]] constexpr Node operator!() const { return negated_if(true); }

  friend auto operator<=>(const Node&, const Node&) = default;

 private:
  std::uint32_t bits_ = 0;
};

struct Gate {
  enum class Kind : std::uint8_t {
    truth,
    atom,
    equality,
    conjunction,
    equivalence,
    /// At least `bound` values of `terms[0]` satisfy the operand. A variable ranges over its whole
    /// domain, and an individual over the members that are not in scope.
    at_least,
  };

  Kind kind = Kind::truth;
  PredicateId predicate = 0;
  std::uint64_t bound = 0;
  std::vector<Term> terms;
  std::vector<Node> operands;
  /// The terms that occur free, sorted.
  std::vector<Term> free;
};

/// A store of gates that only grows, so nodes and references to gates stay valid.
class FormulaGraph {
 public:
  FormulaGraph();

  [[nodiscard]] const Gate& gate(Node node) const { return gates_[node.gate()]; }
  [[nodiscard]] bool mentions(Node node, Term term) const;

  [[nodiscard]] Node atom(PredicateId predicate, std::vector<Term> arguments);
  [[nodiscard]] Node equality(Term left, Term right);
  [[nodiscard]] Node conjunction(const std::vector<Node>& operands);
  [[nodiscard]] Node disjunction(std::vector<Node> operands);
  [[nodiscard]] Node equivalence(Node left, Node right);
  /// Assumes nothing about the range of `bound_term`, which may be empty.
  [[nodiscard]] Node at_least(std::uint64_t bound, Term bound_term, Node body);

  /// True when the true `members` and the rest number at least `bound` together, where
  /// `rest_at_least(k)` says that the rest number at least k >= 1.
  [[nodiscard]] Node at_least_among(std::uint64_t bound, const std::vector<Node>& members,
                                    const std::function<Node(std::uint64_t)>& rest_at_least,
                                    Budget& budget);

  /// A gate like `gate`, which may be of another graph, with each operand replaced by its image.
  [[nodiscard]] Node rebuild(const Gate& gate, const std::function<Node(Node)>& image);

  /// Replaces each atom and equality in which one of `terms` is free by its image.
  [[nodiscard]] Node replace(Node node, const std::vector<Term>& terms,
                             const std::function<Node(const Gate&)>& image, Budget& budget);

  /// Replaces `from[i]` by `to[i]`, all at once. No quantifier in the formula may bind a `to[i]`.
  [[nodiscard]] Node substitute(Node node, const std::vector<Term>& from,
                                const std::vector<Term>& to, Budget& budget);

  /// The same formula as `node` of `other`.
  [[nodiscard]] Node copy(const FormulaGraph& other, Node node);

  /// The same with each atom, in a quantifier or not, replaced by its image in this graph.
  [[nodiscard]] Node copy(const FormulaGraph& other, Node node,
                          const std::function<Node(const Gate&)>& image_of_atom);

  /// The distinct gates of a formula, each after its operands.
  [[nodiscard]] std::vector<Node> parts(Node node) const;

 private:
  [[nodiscard]] Node intern(Gate gate);
  [[nodiscard]] std::vector<Node> tally(const Node* members, std::size_t count, std::uint64_t cap,
                                        Budget& budget);

  std::deque<Gate> gates_;
  std::unordered_multimap<std::uint64_t, std::uint32_t> by_hash_;
  std::uint64_t size_ = 0;
};

/// Mixes `value` into a hash. The result is the same in every run.
[[nodiscard]] constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  const std::uint64_t product = (hash * 31 + value + 1) * 0x9e3779b97f4a7c15U;
  return product ^ (product >> 29U);
}

}  // namespace aggcheck
