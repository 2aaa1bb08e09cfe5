// The values of one parameter at which a function of the parameters is zero.
#pragma once

#include <functional>
#include <vector>

#include "engine/algebra/exact_or_ball.hpp"
#include "formulas/budget.hpp"
#include "formulas/numbers/evaluation.hpp"

namespace aggcheck {

/// `f = 0`, for a function f that is continuous on its domain: the values of the parameters that
/// are in range and meet the conditions.
struct Equation {
  /// It equals f wherever both are defined.
  Real formula;
  /// The parameters that have no value, and what each name stands for in the numbers here.
  std::vector<Parameter> parameters;
  numbers::Bindings bindings;
  std::string unknown;
  /// The innermost of a weight comes first.
  std::vector<numbers::Condition> conditions;
  /// Empty if the formula is defined on the whole domain. Otherwise it gives a formula for f at one
  /// value of the unknown, or nothing if that is out of reach.
  std::function<std::optional<Real>(const Rational&, Budget&)> formula_at;
};

struct Roots {
  /// Whether f has one in its domain. Both `yes` and `no` are proved.
  Answer exist = Answer::undecided;
  bool every_value = false;
  /// Whether it is proved that there are no more than `values`.
  bool complete = false;
  /// Ascending, and proved to be in the domain. Each is exact, or enclosed by a change of sign. One
  /// in terms of other parameters is in the domain for some values of those.
  std::vector<ExactOrBall> values;
  /// The only root of a linear equation, when it is outside the domain.
  std::optional<Real> out_of_range;
};

/// With other parameters, `no` is for all their values.
[[nodiscard]] Roots roots_of(const Equation& equation, Budget& budget);

}  // namespace aggcheck
