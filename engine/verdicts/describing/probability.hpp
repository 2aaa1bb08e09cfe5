// The probability of one child in one world, for `eval --of`.
#pragma once

#include "engine/verdicts/describing/conditional.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck::describing {

/// The conditional of an added predicate, or of one of its atoms, such as `Grade(s,High)`. Throws
/// InputError if the text names none or several, and BudgetExceeded if it has no closed form.
[[nodiscard]] Conditional chosen_conditional(const PosedQuestion& posed, const std::string& choice,
                                             Budget& budget);

/// The point that `--counts` gives: "3,2" or "k = 2, Rain = true". Throws InputError.
[[nodiscard]] Point read_parents(const std::string& text, const Conditional& conditional);

/// Nothing where the parents' values are impossible.
[[nodiscard]] std::optional<Real> probability_at(const Conditional& conditional,
                                                 const Point& point);

}  // namespace aggcheck::describing
