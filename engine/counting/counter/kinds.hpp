// What the pair rule leaves: each individual takes a kind, with a weight for that and a factor for
// each pair of individuals. The Counts rule sums over how many have each kind.
#pragma once

#include <vector>

#include "engine/counting/counter/lifted.hpp"
#include "engine/counting/counter/quantity.hpp"
#include "engine/verdicts/deciding/search.hpp"

namespace aggcheck {

/// Individuals with the same weights.
struct KindGroup {
  DomainId sort = 0;
  std::uint64_t size = 0;
  /// For the kinds that they can take.
  std::map<std::size_t, Quantity> weights;
};

struct KindModel {
  long precision = 0;
  /// The factor between two kinds is `values[between[s][t]]`. The table is symmetric.
  std::vector<std::vector<std::uint32_t>> between;
  std::vector<Quantity> values;
  std::vector<KindGroup> groups;

  [[nodiscard]] const Quantity& factor(std::size_t first, std::size_t second) const {
    return values[between[first][second]];
  }
};

/// The same sum with fewer kinds: those whose rows are proved to agree, up to a constant for each
/// sort, become one.
[[nodiscard]] KindModel with_merged_kinds(KindModel model, Budget& budget);

/// How to sum. The counts of all groups but one are tabulated. Those of the last one are run
/// through, except for its final kinds: a *pool*, whose sum is a power, or else a line of two.
struct KindPlan {
  std::size_t last = 0;
  std::vector<std::size_t> order;
  std::size_t final_kinds = 1;
  bool is_line = false;
  /// Whether light stretches of the lines are bounded rather than summed.
  bool skips = false;
  bool is_exact = false;
  /// Estimates, which choose a method and never a value.
  double terms = 0;
  double steps = 0;
};

[[nodiscard]] KindPlan plan_for(const KindModel& model, Budget& budget);

/// The largest size of a group at which the sum is estimated to take at most `steps`.
[[nodiscard]] std::uint64_t largest_size_within(KindModel model, double steps, Budget& budget);

[[nodiscard]] Quantity sum_over_kinds(const KindModel& model, const KindPlan& plan,
                                      const Progress& progress, Budget& budget);

}  // namespace aggcheck
