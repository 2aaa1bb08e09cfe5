// Lower bounds on the distortion from the counter.
#pragma once

#include <functional>

#include "engine/counting/counter/counter.hpp"
#include "engine/verdicts/distortion/plan.hpp"

namespace aggcheck::distortion {

/// Whether bounds are good enough to stop at.
using Enough = std::function<bool(const Bounds&)>;

[[nodiscard]] inline bool never_enough(const Bounds& /*bounds*/) {
  return false;
}

/// Whether the given formulas allow a world. Throws BudgetExceeded if they cannot be counted.
[[nodiscard]] bool has_world(const Problem& problem, const Sizes& sizes, Counter& counter,
                             Budget& budget);

/// Raises the lower bound by comparing worlds: first those that the shares suggest, the largest
/// share first. What it has found stays in `bounds` when the budget ends.
void contrast(const Problem& problem, const Sizes& sizes, const std::vector<Share>& shares,
              const Enough& enough, Bounds& bounds, Counter& counter, Budget& budget);

}  // namespace aggcheck::distortion
