// A functional argument with k values has k atoms, which allow 2^k assignments. Its value written
// in binary has about k.
#pragma once

#include <optional>
#include <vector>

#include "formulas/logic/problem.hpp"

namespace aggcheck {

/// A hard factor that says: whatever its other arguments, a predicate is true of exactly one, or at
/// most one, of the members at one place, all of which have names.
struct ValueConstraint {
  PredicateId predicate = 0;
  std::size_t place = 0;
  /// The members, and one more if there need be none.
  std::size_t outcomes = 0;
};

/// Nothing unless the factor is written as the constraint of a functional argument is.
[[nodiscard]] std::optional<ValueConstraint> value_constraint(const Problem& problem,
                                                              const Factor& factor);

/// The problem in which the predicates of these constraints are spelled by new ones of their role,
/// one for each bit of the outcome. The constraint of a summed predicate rules out the spare codes.
/// For any other, those stand for the last outcome, and the constraint goes.
[[nodiscard]] Problem with_values_coded(const Problem& problem,
                                        const std::vector<std::size_t>& constraints,
                                        Budget& budget);

}  // namespace aggcheck
