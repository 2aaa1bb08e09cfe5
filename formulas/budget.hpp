// Every open-ended loop spends from a budget. Budgets count steps, so that the same input always
// ends the same way; only a timeout that the user asks for looks at the clock.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

namespace aggcheck {

/// A computation was given up. `what()` says why, as a sentence without a final stop.
class BudgetExceeded : public std::runtime_error {
 public:
  BudgetExceeded(std::string limit, const std::string& reason)
      : std::runtime_error(reason), limit_(std::move(limit)) {}

  /// The short name under which the manual lists the limit, such as "steps" or "timeout".
  [[nodiscard]] const std::string& limit() const { return limit_; }

  /// Any other limit ends one attempt. This one ends the question.
  [[nodiscard]] bool is_timeout() const { return limit_ == "timeout"; }

 private:
  std::string limit_;
};

/// A number of steps, each worth roughly one hash-table operation, and an optional deadline.
class Budget {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::uint64_t default_steps = 60'000'000;

  explicit Budget(std::uint64_t steps = default_steps,
                  std::optional<Clock::time_point> deadline = std::nullopt)
      : left_(steps), deadline_(deadline) {}

  /// A budget for one attempt: at most `steps`, which are charged to this budget too.
  [[nodiscard]] Budget share(std::uint64_t steps);

  /// A budget with the same deadline and no end of steps.
  [[nodiscard]] Budget deadline_only() const;

  /// Throws BudgetExceeded when the steps or the time run out.
  void spend(std::uint64_t steps = 1);

 private:
  std::uint64_t left_;
  std::optional<Clock::time_point> deadline_;
  std::uint64_t since_clock_ = 0;
  Budget* parent_ = nullptr;
};

}  // namespace aggcheck
