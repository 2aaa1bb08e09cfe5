// Which factors mention which predicates.
#pragma once

#include <vector>

#include "formulas/logic/subproblems.hpp"

namespace aggcheck {

struct PredicateGraph {
  explicit PredicateGraph(const Problem& problem);

  /// Both ascend.
  std::vector<std::vector<PredicateId>> predicates_of;
  std::vector<std::vector<std::size_t>> factors_of;
};

/// The parts that share no predicate, in the order of their first factors. Those that have only
/// given factors claim nothing and are left out.
[[nodiscard]] std::vector<Part> independent_parts(const Problem& problem,
                                                  const PredicateGraph& graph);

}  // namespace aggcheck
