#include "formulas/budget.hpp"

#include <limits>

namespace aggcheck {

Budget Budget::share(std::uint64_t steps) {
  Budget part(steps);
  part.parent_ = this;
  return part;
}

Budget Budget::deadline_only() const {
  return parent_ != nullptr ? parent_->deadline_only()
                            : Budget(std::numeric_limits<std::uint64_t>::max(), deadline_);
}

void Budget::spend(std::uint64_t steps) {
  if (steps > left_) {
    left_ = 0;
    throw BudgetExceeded("steps", "the budget of steps ran out");
  }
  left_ -= steps;
  if (parent_ != nullptr) {
    parent_->spend(steps);
  }
  constexpr std::uint64_t steps_between_looks = 1000;
  since_clock_ += steps;
  if (deadline_ && since_clock_ >= steps_between_looks) {
    if (Clock::now() > *deadline_) {
      throw BudgetExceeded("timeout", "the timeout was reached");
    }
    since_clock_ = 0;
  }
}

}  // namespace aggcheck
