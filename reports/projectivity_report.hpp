// The verdict on whether a model means the same at every size.
#pragma once

#include <string>

#include "engine/verdicts/diagnosis/findings.hpp"
#include "reports/style.hpp"

namespace aggcheck::reports {

[[nodiscard]] std::string projectivity_report(const Findings& findings, const Style& style);

}  // namespace aggcheck::reports
