// The propositional rule: sums ground atoms out of a product of factors.
#pragma once

#include <map>
#include <vector>

#include "engine/counting/counter/elimination_order.hpp"
#include "formulas/logic/graph.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck {

/// The formula has no quantifier and no equality. Different atom gates are different atoms,
/// whatever their terms. The numbers may be negative; a hard formula has an exact zero for false.
template <class Number>
struct GroundFactor {
  Node formula;
  Number if_true;
  Number if_false;
};

/// A number for each choice of values of the kept atoms, in their order. A choice is left out if
/// every term of its sum has a factor that is an exact zero, so with no kept atom the table is
/// empty if the hard formulas cannot be met.
template <class Number>
using AtomTable = std::map<std::vector<bool>, Number>;

/// The product of the factors, summed over the atoms that occur in them and are not kept. The kept
/// atoms are different positive nodes, and need not occur. Throws propositional::TooWide, with the
/// place of a factor that is in the way.
[[nodiscard]] AtomTable<Real> sum_out_atoms(const FormulaGraph& graph,
                                            const std::vector<GroundFactor<Real>>& factors,
                                            const std::vector<Node>& kept, Budget& budget);
[[nodiscard]] AtomTable<Ball> sum_out_atoms(const FormulaGraph& graph,
                                            const std::vector<GroundFactor<Ball>>& factors,
                                            const std::vector<Node>& kept, Budget& budget);

}  // namespace aggcheck
