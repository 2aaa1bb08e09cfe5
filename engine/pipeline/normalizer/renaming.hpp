// Bringing formulas that differ only in the names of their individuals to one spelling.
#pragma once

#include "formulas/logic/graph.hpp"

namespace aggcheck {

/// The formula with its free individuals renumbered from zero within each domain, in the order of
/// a hash of the places where they occur. No quantifier may bind an individual.
///
/// Any renumbering leaves the groundings as they are, so a tie or a collision can only miss a
/// merge. A true canonical form would be as hard as graph isomorphism.
[[nodiscard]] Node rename_by_role(FormulaGraph& graph, Node formula, Budget& budget);

}  // namespace aggcheck
