// The results of `marginal-equivalence`, as text and JSON.
#pragma once

#include "cli/reports/numbers.hpp"
#include "engine/counting/questions/principle.hpp"

namespace aggcheck::cli {

[[nodiscard]] std::string principle_text(const Principle& principle, const Vocabulary& vocabulary);
[[nodiscard]] Json principle_json(const Principle& principle, const Vocabulary& vocabulary);

[[nodiscard]] std::string principle_text(const Solution& solution, const Vocabulary& vocabulary);
[[nodiscard]] Json principle_json(const Solution& solution, const Vocabulary& vocabulary);

}  // namespace aggcheck::cli
