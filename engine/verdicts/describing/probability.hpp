// The probability of one child in one world, for `eval --of`.
#pragma once

#include "engine/verdicts/describing/conditional.hpp"
#include "engine/verdicts/describing/parent_values.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck::describing {

struct ChildProbability {
  Conditional conditional;
  ParentValues parents;
  /// Nothing where the parents' values are impossible.
  std::optional<Real> value;
};

/// `choice` is an added predicate, or one of its atoms, such as `Grade(s,High)`. Throws InputError
/// if it names none or several, and BudgetExceeded if the probability has no closed form.
[[nodiscard]] ChildProbability child_probability(const PosedQuestion& posed,
                                                 const std::string& choice,
                                                 const std::string& counts, Budget& budget);

/// Nothing where the parents' values are impossible.
[[nodiscard]] std::optional<Real> probability_at(const Conditional& conditional,
                                                 const Point& point);

}  // namespace aggcheck::describing
