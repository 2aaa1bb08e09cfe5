// The results of `marginal-equivalence`, as text and JSON.
#pragma once

#include "engine/counting/questions/principle.hpp"
#include "reports/numbers.hpp"

namespace aggcheck::reports {

[[nodiscard]] std::string principle_report(const std::vector<Principle>& results,
                                           const Vocabulary& vocabulary, const Style& style);
[[nodiscard]] std::string principle_report(const std::vector<Solution>& results,
                                           const Vocabulary& vocabulary, const Style& style);

}  // namespace aggcheck::reports
