// The rows of a node's ground parents, gathered by count as in Schulte's tables.
#pragma once

#include "engine/counting/bayes_nets/parent_rows.hpp"

namespace aggcheck {

struct CountRow {
  /// How many instances are of each kind.
  std::vector<std::uint64_t> counts;
  Real probability;
  Real conditional;
};

struct ParentCounts {
  /// The values that one instance's parents can have, such as `Takes(s,Course1) ^ Smart(s)`.
  std::vector<std::string> kinds;
  std::vector<CountRow> rows;
};

/// No rows if gathering would join none, as for a node with one instance.
[[nodiscard]] ParentCounts by_counts(const std::vector<ParentRow>& rows);

}  // namespace aggcheck
