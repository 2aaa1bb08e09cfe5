// The average rule over a few instances, without a hidden predicate.
#pragma once

#include "engine/aggregators/synthesis/instances.hpp"

namespace aggcheck::aggregators {

/// A probability for each of a node's values.
using Chances = std::vector<Real>;

struct Case {
  Conjuncts condition;
  Chances chances;
};

using Cases = std::vector<Case>;

/// A case for each way to share from one to `most` instances among the rows, with the mean of their
/// probabilities. Nothing if there are too many ways.
[[nodiscard]] std::optional<Cases> means_by_counts(const Cases& rows, const Site& site,
                                                   std::uint64_t most);

}  // namespace aggcheck::aggregators
