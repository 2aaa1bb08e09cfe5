// Bounds the work of a computation with numbers. Arithmetic operators cannot be given a budget,
// so they charge the innermost allowance that is open.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "formulas/budget.hpp"

namespace aggcheck::numbers {

class Allowance {
 public:
  /// What is spent while this one is open is charged to the enclosing allowances too.
  explicit Allowance(std::uint64_t steps)
      : outer_(innermost), budget_(outer_ == nullptr ? Budget(steps) : outer_->share(steps)) {
    innermost = &budget_;
  }
  /// Charges the arithmetic to a budget of the caller's, and to no enclosing allowance.
  explicit Allowance(Budget& budget) : outer_(innermost) { innermost = &budget; }
  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;
  ~Allowance() { innermost = outer_; }

  static void spend(std::uint64_t steps) {
    if (innermost != nullptr) {
      innermost->spend(steps);
    }
  }

 private:
  static inline thread_local Budget* innermost = nullptr;

  Budget* outer_;
  Budget budget_;
};

constexpr std::uint64_t attempt_steps = 3'000'000;

/// The result of `work`, or `fallback` if it meets a limit or an undefined operation.
template <typename Result, typename Work>
[[nodiscard]] Result attempt(Result fallback, const Work& work,
                             std::uint64_t steps = attempt_steps) {
  try {
    const Allowance allowance(steps);
    return work();
  } catch (const BudgetExceeded&) {
    return fallback;
  } catch (const std::domain_error&) {
    return fallback;
  }
}

}  // namespace aggcheck::numbers
