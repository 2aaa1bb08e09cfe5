// Work that may be given up without giving up the question. Only the timeout ends that.
#pragma once

#include <optional>

#include "formulas/budget.hpp"
#include "formulas/logic/unary_form.hpp"

namespace aggcheck {

/// Runs `work` with a share of the budget, and returns the limit that cut it short, if one did.
template <class Work>
std::optional<BudgetExceeded> run_on_share(Budget& budget, std::uint64_t steps, Work work) {
  try {
    Budget share = budget.share(steps);
    work(share);
    return std::nullopt;
  } catch (const BudgetExceeded& limit) {
    if (limit.is_timeout()) {
      throw;
    }
    return limit;
  }
}

/// The result of `work`. Nothing if it meets a limit, or a construct that it does not cover.
template <class Work>
[[nodiscard]] auto if_affordable(Budget& budget, std::uint64_t steps, Work work) {
  std::optional<decltype(work(budget))> result;
  try {
    run_on_share(budget, steps, [&](Budget& share) { result.emplace(work(share)); });
  } catch (const OutsideFragment&) {
    result.reset();
  }
  return result;
}

}  // namespace aggcheck
