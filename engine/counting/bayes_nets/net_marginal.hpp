// Instance-level and class-level marginals of a parametrized Bayes net.
#pragma once

#include <memory>

#include "engine/counting/marginals/marginal.hpp"
#include "engine/verdicts/deciding/search.hpp"
#include "formulas/nets/net.hpp"

namespace aggcheck {

/// The net must be acyclic and outlive the result.
[[nodiscard]] std::unique_ptr<Marginal> net_marginal(const Net& net, const Query& query,
                                                     const Progress& progress = {});

/// By ordinary inference on the net's own graph, whatever `#frequency` says.
[[nodiscard]] ExactOrBall class_marginal(const Net& net, const Query& query, Budget& budget);

/// Whether every ground node that the query depends on has one set of parents.
[[nodiscard]] bool has_unique_parents(const Net& net, const Query& query);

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
