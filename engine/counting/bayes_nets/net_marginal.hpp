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

}  // namespace aggcheck
