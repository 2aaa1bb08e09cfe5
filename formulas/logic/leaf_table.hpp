// Summing a few atoms out of a few formulas, which leaves a table over their other leaves.
#pragma once

#include <functional>
#include <vector>

#include "formulas/logic/problem.hpp"

namespace aggcheck {

/// The rows are told apart by the early leaves first, so that the late ones may drop out.
enum class LeafStage { early, late, summed };

/// Factors without variables that can stand for the sum r of these factors' product over
/// `summed_atoms` atoms, which need not all occur. There is at most one hard factor of each use,
/// and one soft factor for each value of r.
[[nodiscard]] std::vector<Factor> leaf_table(FormulaGraph& graph,
                                             const std::vector<Factor>& factors,
                                             const std::function<LeafStage(Node)>& stage_of,
                                             std::size_t summed_atoms, Budget& budget);

/// A variable of this domain that no quantifier of the factors binds, nor any with a higher index.
[[nodiscard]] Term unbound_variable(const FormulaGraph& graph, const std::vector<Factor>& factors,
                                    DomainId domain);

}  // namespace aggcheck
