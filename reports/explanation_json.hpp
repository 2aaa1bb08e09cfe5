// The report of `explain`, for programs.
#pragma once

#include "engine/verdicts/deciding/verdict.hpp"
#include "reports/style.hpp"

namespace aggcheck::reports {

/// The verdict and the thetas, with the rendered document if there is one.
[[nodiscard]] std::string explanation_json(const PosedQuestion& posed, const Verdict& verdict,
                                           const std::optional<std::string>& document,
                                           const Style& style);

}  // namespace aggcheck::reports
