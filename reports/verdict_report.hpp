// The report of `check` and `equiv`.
#pragma once

#include "engine/verdicts/diagnosis/findings.hpp"
#include "reports/style.hpp"

namespace aggcheck::reports {

/// The formula in the way, the limit, and the sizes that have no `sought`: a paragraph for each.
[[nodiscard]] std::string obstacle_text(const Obstacle& obstacle, std::string_view sought);

/// The text leads with the verdict and fits one screen.
[[nodiscard]] std::string verdict_report(const Findings& findings, const Style& style);

/// The verdict and its gist, without a line break.
[[nodiscard]] std::string verdict_line(const Findings& findings, const Style& style);

}  // namespace aggcheck::reports
