// The results of `eval`.
#pragma once

#include "engine/verdicts/evaluation/factors.hpp"
#include "reports/style.hpp"

namespace aggcheck::reports {

[[nodiscard]] std::string evaluation_report(const Addition& addition, const Point& world,
                                            const WorldFactors& factors, const Style& style);

}  // namespace aggcheck::reports
