// A net as weighted formulas, so that the counter can take it.
#pragma once

#include "engine/counting/marginals/query.hpp"
#include "formulas/logic/importer.hpp"
#include "formulas/nets/net.hpp"

namespace aggcheck {

/// The nodes, and all that they depend on. The others sum to one.
[[nodiscard]] NameSet with_ancestors(NameSet nodes, const Specification& specification);

/// It declares these predicates of the model. It numbers populations and constants as the
/// vocabulary does, and predicates too if it has all.
[[nodiscard]] Importer importer_over(const Vocabulary& vocabulary, const Model& model,
                                     const NameSet& predicates);

/// Factors whose product at these sizes is the probability of a world of the nodes, once it is
/// summed over the hidden predicates that the importer gets. The nodes must include their
/// ancestors, and be declared. Throws BudgetExceeded for a node that formulas cannot state.
[[nodiscard]] std::vector<Factor> net_factors(const Net& net, const NameSet& nodes,
                                              const Sizes& sizes, Importer& importer,
                                              Budget& budget);

}  // namespace aggcheck
