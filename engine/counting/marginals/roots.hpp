// The values of one parameter at which a number is zero.
#pragma once

#include <vector>

#include "engine/counting/marginals/amount.hpp"
#include "formulas/budget.hpp"
#include "formulas/numbers/weights.hpp"

namespace aggcheck {

struct Roots {
  /// Whether there is one in the parameter's range. `no` is proved.
  Answer exist = Answer::undecided;
  bool every_value = false;
  /// Whether it is proved that there are no more than `values`.
  bool complete = false;
  /// Those that were found, ascending. Each is exact, or enclosed by a change of sign.
  std::vector<Amount> values;
  /// The only root of a linear equation, when it is out of range.
  std::optional<Real> out_of_range;
};

/// `number` comes from `weights`. It may have other parameters only if it is linear in this one,
/// and the root is then in terms of them.
[[nodiscard]] Roots roots_of(const Real& number, const Parameter& parameter, const Weights& weights,
                             Budget& budget);

}  // namespace aggcheck
