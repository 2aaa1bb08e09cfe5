// A query to a net, and the individuals that grounding it needs.
#pragma once

#include <set>

#include "engine/counting/marginals/marginal.hpp"
#include "formulas/nets/net.hpp"

namespace aggcheck {

/// The query's atom, in a vocabulary that names its individuals.
struct GroundQuery {
  GroundQuery(const Net& net, const Query& query);

  Vocabulary vocabulary;
  NodeAtom atom;
  Value value = 0;
};

/// The vocabulary with all the members of these populations named.
[[nodiscard]] Vocabulary with_closed(Vocabulary vocabulary, const KnownSizes& closed);

/// The open populations that the query's ancestors aggregate over.
[[nodiscard]] std::set<DomainId> aggregated_populations(const Net& net, const Query& query);

}  // namespace aggcheck
