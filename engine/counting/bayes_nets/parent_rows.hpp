// The marginal of a node as a sum over the values of its ground parents.
#pragma once

#include <string>
#include <vector>

#include "engine/counting/marginals/marginal.hpp"
#include "formulas/nets/net.hpp"

namespace aggcheck {

/// One choice of values for the ground parents of the query's atom.
struct ParentRow {
  std::vector<std::string> literals;
  Real probability;
  /// That of the query's atom, given these values.
  Real conditional;
  /// The same values in the node's own variables, for each instance that its guard admits.
  std::vector<std::string> instances;
};

/// The possible rows, whose products add up to the marginal. Empty if there could be more than
/// `most_rows`, the sizes are not small, or the node speaks of more than literals.
[[nodiscard]] std::vector<ParentRow> parent_rows(const Net& net, const Query& query,
                                                 const Sizes& sizes, std::uint64_t most_rows,
                                                 Budget& budget);

}  // namespace aggcheck
