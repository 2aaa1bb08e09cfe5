// The repair of a model with many children, one child at a time.
#pragma once

#include <optional>
#include <set>

#include "formulas/budget.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

/// Formulas with which each added predicate sums out by itself, and whose product depends on the
/// parents alone. The predicates in `sound` are known to sum out before all the others. Nothing if
/// some predicate cannot be made to.
[[nodiscard]] std::optional<std::vector<Statement>> rebalancing_of(
    const PosedQuestion& posed, const std::set<std::string>& sound, Budget& budget);

}  // namespace aggcheck
