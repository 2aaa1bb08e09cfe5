// The pieces of a proposition. None is ever cut: where one would be long, there is no proposition.
#pragma once

#include "formulas/budget.hpp"
#include "reports/documents/document.hpp"

namespace aggcheck::reports {

/// Throws BudgetExceeded. `reason` completes "there is no short proof, since ...".
[[noreturn]] void refuse_short(const std::string& reason);

[[nodiscard]] Text short_math(Expression expression);
[[nodiscard]] Text short_logic(Formula formula);

/// "a", "a and b", "a, b and c".
[[nodiscard]] Text in_series(std::vector<Text> items);

/// Predicates, as formulas show them.
[[nodiscard]] Text predicates_text(const std::vector<std::string>& names);

/// "(1) and (3)", or "(1) to (4)", for positions among the problem's factors.
[[nodiscard]] Text numbers_text(std::vector<std::size_t> positions);

}  // namespace aggcheck::reports
