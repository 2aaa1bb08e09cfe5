// The aggregator that a model encodes, as a few cases.
#pragma once

#include <vector>

#include "engine/pipeline/limit_analyzer/saturation.hpp"

namespace aggcheck {

struct Case {
  Box cell;
  Odds odds;
};

/// Cases that cover all counts, each once. Since n is never zero, the point n0 = n1 = 0 joins
/// whichever case makes the table shorter.
[[nodiscard]] std::vector<Case> case_table(const Piecewise<Odds>& odds, Budget& budget);

}  // namespace aggcheck
