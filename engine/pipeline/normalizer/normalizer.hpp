// The distinct-individual form (Theorem 1): no equality, free variables that hold different
// individuals, and quantifiers that range over the individuals not yet in scope.
#pragma once

#include <map>
#include <vector>

#include "formulas/logic/graph.hpp"
#include "formulas/syntax/rational.hpp"

namespace aggcheck {

/// Constants and individuals, sorted. The individuals of each domain are numbered from zero.
using Scope = std::vector<Term>;

struct DistinctFormula {
  Node formula;
  /// The formula is grounded over these individuals, whether or not it still mentions them.
  Scope scope;
  /// How many partitions of the free variables give this formula, up to renaming.
  Integer copies = 1;
};

/// Adds the forms to the graph that holds the formulas, and remembers them for later formulas.
class Normalizer {
 public:
  Normalizer(FormulaGraph& graph, Budget& budget) : graph_(graph), budget_(budget) {}

  /// Formulas whose groundings, taken `copies` times, are those of `formula` over `variables`.
  /// `constants` lists all that the formula mentions. Those equal to `neutral` are left out.
  [[nodiscard]] std::vector<DistinctFormula> normalize(Node formula,
                                                       const std::vector<Term>& variables,
                                                       const Scope& constants, Node neutral);

 private:
  using Partitions = std::map<std::pair<Scope, Node>, Integer>;

  [[nodiscard]] Partitions place(const Partitions& partitions, Term variable, Node neutral);
  [[nodiscard]] Node convert(Node node, const Scope& scope);
  [[nodiscard]] Node convert_quantifier(const Gate& gate, const Scope& scope);
  [[nodiscard]] bool quantified(Node node);

  FormulaGraph& graph_;
  Budget& budget_;
  std::map<std::pair<Node, Scope>, Node> converted_;
  std::unordered_map<std::uint32_t, bool> quantified_;
};

}  // namespace aggcheck
