// How the reports on marginals write numbers, sizes, closed forms and tables.
#pragma once

#include <string>
#include <vector>

#include "engine/algebra/figure.hpp"
#include "engine/counting/marginals/marginal.hpp"
#include "reports/json.hpp"

namespace aggcheck::reports {

/// The exact part of `fraction_figure`, for a column or a field of its own.
[[nodiscard]] std::optional<std::string> exact_text(const ExactOrBall& amount);
/// Empty for a number with parameters.
[[nodiscard]] std::string decimal_text(const ExactOrBall& amount, int digits = 6);

/// The nearest double; null if there is none.
[[nodiscard]] Json number_json(const std::optional<ExactOrBall>& amount);
/// The number under `name`, with `exact` where that is short, and `decimal`.
[[nodiscard]] Json amount_json(const std::string& name, const std::optional<ExactOrBall>& amount);
/// Adds those fields to an object.
void add_amount(Json& fields, const std::string& name, const std::optional<ExactOrBall>& amount);

[[nodiscard]] Json sizes_json(const Sizes& sizes, const Vocabulary& vocabulary);

/// The closed form as lines such as "1 - (3/4)^student", each with the sizes for which it holds if
/// there are several. None if there is no closed form or it is long.
[[nodiscard]] std::vector<std::string> closed_form_lines(const std::vector<MarginalForm>& pieces,
                                                         const Box& within,
                                                         const Vocabulary& vocabulary);

using TextTable = std::vector<std::vector<std::string>>;

/// Indented columns. The first row is the heading; a column with nothing under it is left out.
[[nodiscard]] std::string aligned(const TextTable& table);
[[nodiscard]] std::string csv(const TextTable& table);

}  // namespace aggcheck::reports
