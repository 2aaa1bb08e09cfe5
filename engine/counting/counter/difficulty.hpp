// Measures of a formula, which choose a way to count it and never a value.
#pragma once

#include <set>

#include "engine/counting/marginals/query.hpp"

namespace aggcheck {

/// What makes a formula hard to count, where only the populations that are not grounded matter.
struct Difficulty {
  /// The populations whose members a quantifier counts.
  std::set<DomainId> counted;
  std::set<DomainId> ranged_over;
  /// The most variables that are in use at one place.
  std::size_t width = 0;
  /// How many copies of a subformula grounding makes, at most.
  double groundings = 1;
  std::size_t gates = 0;
  std::uint64_t largest_bound = 0;
};

[[nodiscard]] Difficulty difficulty_of(const Factor& factor, const FormulaGraph& graph,
                                       const Sizes& sizes, const std::set<DomainId>& grounded);

}  // namespace aggcheck
