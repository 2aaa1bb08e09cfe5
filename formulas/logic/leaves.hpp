// A formula as a Boolean function of its *leaves*: the atoms, equalities and quantified subformulas
// that are in no quantifier.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "formulas/logic/graph.hpp"

namespace aggcheck {

/// Positive nodes, sorted.
[[nodiscard]] std::vector<Node> leaves_of(const FormulaGraph& graph, Node formula, Budget& budget);

/// The formula with each leaf, given as a positive node, replaced by its value if it has one.
[[nodiscard]] Node with_values(FormulaGraph& graph, Node formula,
                               const std::function<std::optional<bool>(Node)>& value_of,
                               Budget& budget);

/// The same for one leaf.
[[nodiscard]] Node with_value(FormulaGraph& graph, Node formula, Node leaf, bool value,
                              Budget& budget);

/// The formula in `to`, with each atom, in a quantifier or not, replaced by its image there.
[[nodiscard]] Node with_atoms(const FormulaGraph& from, Node formula, FormulaGraph& to,
                              const std::function<Node(const Gate&)>& image_of, Budget& budget);

}  // namespace aggcheck
