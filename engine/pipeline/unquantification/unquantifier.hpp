// Unquantification (Theorem 3), on every cell at once.
//
// Once the individuals in scope have types, a quantifier over the others depends only on how many
// of each type remain. So a formula becomes a condition on the counts. Where all counts are large
// every type remains, which is the theorem's unquantified formula; the other cells are the edges.
#pragma once

#include <map>
#include <tuple>

#include "engine/algebra/condition.hpp"
#include "engine/algebra/polynomial.hpp"
#include "engine/pipeline/normalizer/normalizer.hpp"

namespace aggcheck {

/// The groundings of a formula that use `used[i]` individuals of type i, in one order of types.
/// There are as many as the product of the falling factorials.
struct Grounding {
  Powers used;
  /// Where they are true. It means nothing where there are too few individuals to have them.
  Condition holds;
  /// How many orders of types behave alike.
  Integer orders = 1;
};

/// Works on the graph of a unary form, to which it adds.
class Unquantifier {
 public:
  Unquantifier(FormulaGraph& graph, const Axes& axes, Budget& budget);

  /// All groundings of the formula, but for those in which it is plainly `neutral`.
  [[nodiscard]] std::vector<Grounding> groundings(const DistinctFormula& formula, Node neutral);

  /// The formula without quantifiers that a DI formula equals where all counts are large.
  [[nodiscard]] Node unquantified(Node node);

 private:
  [[nodiscard]] Node with_type(Node node, Term individual, AxisId type);
  [[nodiscard]] const Condition& condition(Node node, const Powers& used);
  [[nodiscard]] Condition gate_condition(const Gate& gate, const Powers& used);
  [[nodiscard]] Condition count_condition(const Gate& gate, const Powers& used);

  FormulaGraph& graph_;
  const Axes& axes_;
  Budget& budget_;
  std::map<DomainId, std::vector<AxisId>> types_;
  std::map<std::tuple<Node, Term, AxisId>, Node> typed_;
  std::map<std::pair<Node, Powers>, Condition> conditions_;
  std::map<Node, Node> unquantified_;
};

}  // namespace aggcheck
