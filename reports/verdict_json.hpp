// The report of `check` and `equiv`, for programs.
#pragma once

#include "engine/verdicts/diagnosis/findings.hpp"
#include "reports/json.hpp"

namespace aggcheck::reports {

[[nodiscard]] Json assignment_json(const World& world);

[[nodiscard]] Json verdict_json(const Findings& findings);

}  // namespace aggcheck::reports
