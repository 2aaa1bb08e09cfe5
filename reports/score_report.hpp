// The results of `score`, as text and JSON.
#pragma once

#include "engine/counting/questions/score.hpp"
#include "reports/numbers.hpp"

namespace aggcheck::reports {

[[nodiscard]] std::string score_report(const Score& score, const Database& database,
                                       const Style& style);

}  // namespace aggcheck::reports
