// The result of `check --solve`, as text and JSON.
#pragma once

#include "engine/verdicts/solving/unknown_weights.hpp"
#include "reports/style.hpp"

namespace aggcheck::reports {

[[nodiscard]] std::string solving_report(const SolvedWeights& solved, const PosedQuestion& posed,
                                         const Style& style);

}  // namespace aggcheck::reports
