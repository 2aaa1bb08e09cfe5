// The output for programs.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "formulas/budget.hpp"
#include "formulas/numbers/real.hpp"
#include "reports/style.hpp"

namespace aggcheck::reports {

using Json = nlohmann::ordered_json;

/// The object on one line, between the field `schema` and the warnings.
[[nodiscard]] std::string json_line(const Json& fields, const Style& style);

/// The verdict `undecided`, with the reason and the name of the limit.
[[nodiscard]] Json limit_json(const BudgetExceeded& limit);

/// The nearest double, for display only; null if the number has parameters or is too large.
[[nodiscard]] Json nearest_json(const Real& value);

/// The same, but null too for a number that is too small, since a factor of zero forbids a world.
[[nodiscard]] Json approximate_json(const Real& value);

/// The line of an object with one field, which holds a file's text.
[[nodiscard]] std::string text_json(const std::string& field, const std::string& text,
                                    const Style& style);

}  // namespace aggcheck::reports
