// Ground formulas in the form from which small tables can be made. No numbers are involved.
#pragma once

#include <unordered_map>

#include "engine/counting/counter/elimination_order.hpp"
#include "formulas/logic/graph.hpp"

namespace aggcheck::propositional {

struct Piece {
  Node formula;
  /// A hard piece has the factors one and zero. Any other has the numbers of its source.
  bool hard = false;
  /// The place of the factor that it comes from.
  std::size_t source = 0;
};

/// An atom says that a variable has a value.
struct Meaning {
  Variable variable = 0;
  std::uint32_t value = 1;
};

/// The sum over all values of the variables, of the product of the pieces, is the sum over the
/// atoms that was asked for.
struct ShortForm {
  /// Its atoms have no terms, and are told apart by their predicates.
  FormulaGraph graph;
  std::vector<Piece> pieces;
  /// For each kept atom: an atom, or its truth value if the evidence gives one.
  std::vector<Node> kept;
  /// By predicate.
  std::vector<Meaning> meanings;
  ValueCounts sizes;
};

/// The variables of the formulas of a form, sorted. A list that no table could hold is cut short.
class Scopes {
 public:
  explicit Scopes(const ShortForm& form) : form_(form) {}

  [[nodiscard]] const Scope& of(Node formula);

 private:
  const ShortForm& form_;
  std::unordered_map<std::uint32_t, Scope> known_;
};

/// Substitutes the evidence, makes one variable of atoms that exclude one another, and breaks long
/// formulas into chains or automata. The pieces and the kept atoms are in `graph`.
[[nodiscard]] ShortForm short_form(const FormulaGraph& graph, std::vector<Piece> pieces,
                                   const std::vector<Node>& kept, Budget& budget);

}  // namespace aggcheck::propositional
