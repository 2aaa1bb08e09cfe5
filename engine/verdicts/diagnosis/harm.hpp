// How much a side effect on one unary parent matters.
#pragma once

#include <optional>
#include <vector>

#include "engine/pipeline/analysis.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck {

struct Harm {
  std::uint64_t size = 0;
  /// The largest g over the smallest; absent when some g is zero.
  std::optional<Ball> ratio;
  /// Of one parent, when the base is uniform and so gives 1/2; absent when every g is zero.
  std::optional<Ball> marginal;
};

/// At n = 1, 10, 100 and 1000, as far as the budget goes, with the parameters at these values.
/// The analysis is of `one_parent_problem`.
[[nodiscard]] std::vector<Harm> harm_of(const Analysis& analysis, const Valuation& parameters,
                                        Budget& budget);

}  // namespace aggcheck
