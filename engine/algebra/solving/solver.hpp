// Systems of equations in parameters, solved exactly.
#pragma once

#include "engine/algebra/solving/domain.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck::algebra {

/// The points, within the ranges of the parameters, that meet the conditions, at which the
/// equations are zero, and at which some parameters have these values.
struct System {
  std::vector<Real> equations;
  Conditions conditions;
  /// In terms of the parameters that have none.
  std::map<std::string, Real> values;
  /// If one equation in one parameter is left, and it has no exact solution: all of its roots.
  std::optional<std::vector<Ball>> roots;
};

/// Systems that together have exactly the points of the given one, so that an empty list proves
/// that there is none. Those that still have equations could not be solved. A parameter that is not
/// among the `unknowns` gets a value only from an equation that has none of these; a later unknown
/// is written in terms of earlier ones where that is as simple. Throws only at the timeout.
[[nodiscard]] std::vector<System> solve(const System& system,
                                        const std::vector<std::string>& unknowns,
                                        const std::vector<Parameter>& parameters, Budget& budget);

}  // namespace aggcheck::algebra
