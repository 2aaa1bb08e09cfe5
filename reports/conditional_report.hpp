// What each child is, for `check` and `eval --of`.
#pragma once

#include "engine/verdicts/describing/probability.hpp"
#include "reports/json.hpp"

namespace aggcheck::reports {

/// A paragraph that fits a screen; empty if there is no child.
[[nodiscard]] std::string conditionals_text(
    const std::vector<describing::Conditional>& conditionals);

[[nodiscard]] Json conditionals_json(const std::vector<describing::Conditional>& conditionals);

/// The child's probability at a point; absent where the parents' values are impossible.
[[nodiscard]] std::string probability_report(const describing::ChildProbability& child,
                                             const Style& style);

}  // namespace aggcheck::reports
