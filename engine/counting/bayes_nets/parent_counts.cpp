#include "engine/counting/bayes_nets/parent_counts.hpp"

#include <algorithm>
#include <map>

namespace aggcheck {

// Every combining rule treats its instances alike, so rows with the same counts have the same
// conditional probability.
ParentCounts by_counts(const std::vector<ParentRow>& rows) {
  ParentCounts result;
  for (const ParentRow& row : rows) {
    for (const std::string& kind : row.instances) {
      if (std::ranges::find(result.kinds, kind) == result.kinds.end()) {
        result.kinds.push_back(kind);
      }
    }
  }
  std::map<std::vector<std::uint64_t>, CountRow> gathered;
  for (const ParentRow& row : rows) {
    std::vector<std::uint64_t> counts;
    counts.reserve(result.kinds.size());
    for (const std::string& kind : result.kinds) {
      counts.push_back(static_cast<std::uint64_t>(std::ranges::count(row.instances, kind)));
    }
    CountRow& group =
        gathered.try_emplace(counts, CountRow{counts, Real(), row.conditional}).first->second;
    group.probability = simplify(group.probability + row.probability);
  }
  if (gathered.size() < rows.size()) {
    for (const auto& [counts, group] : gathered) {
      result.rows.push_back(group);
    }
  }
  return result;
}

}  // namespace aggcheck
