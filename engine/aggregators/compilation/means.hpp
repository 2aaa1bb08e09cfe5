// The average rule over a few instances, without a hidden predicate.
#pragma once

#include "engine/aggregators/synthesis/instances.hpp"

namespace aggcheck::aggregators {

/// A probability for each of a node's values.
using Chances = std::vector<Real>;

struct RowCase {
  Conjuncts condition;
  Chances chances;
};

using RowCases = std::vector<RowCase>;

/// A case for each way to share from one to `most` instances among the rows, with the mean of their
/// probabilities. Nothing if there are too many ways.
[[nodiscard]] std::optional<RowCases> means_by_counts(const RowCases& rows, const Site& site,
                                                      std::uint64_t most);

}  // namespace aggcheck::aggregators
