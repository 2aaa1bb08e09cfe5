// The marginal of a net's ground atom by the counter, which needs no closed form.
#pragma once

#include "engine/counting/counter/counter.hpp"
#include "formulas/nets/net.hpp"

namespace aggcheck {

/// Throws BudgetExceeded if the query's ancestors cannot be stated as formulas, or counted.
[[nodiscard]] ExactOrBall counted_marginal(const Net& net, const Query& query, const Sizes& sizes,
                                           Counter& counter, Budget& budget);

}  // namespace aggcheck
