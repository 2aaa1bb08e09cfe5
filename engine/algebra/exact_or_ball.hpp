// A number that is known exactly where that is affordable, and otherwise by a narrow ball.
#pragma once

#include <functional>
#include <optional>

#include "formulas/numbers/ball.hpp"
#include "formulas/numbers/real.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {

/// The significant digits that the ball of an amount is good for.
inline constexpr int amount_digits = 17;

/// At least one of the two is present.
struct ExactOrBall {
  std::optional<Real> exact;
  /// Absent for a number with parameters.
  std::optional<Ball> ball;
  /// Of a probability that is not exact: one minus it, which a ball near one does not give.
  std::optional<Ball> complement;
};

/// Both throw BudgetExceeded if no precision within the limit gives the digits.
[[nodiscard]] ExactOrBall amount_of(const Real& exact);
[[nodiscard]] ExactOrBall amount_of(const std::function<Ball(long precision)>& enclosure);

/// The probability with these odds against it, and its complement.
[[nodiscard]] ExactOrBall probability_with_odds(const std::function<Ball(long precision)>& against);

/// `no` rests on disjoint balls or on the zero test, and `yes` on the zero test alone.
[[nodiscard]] Answer are_equal(const ExactOrBall& left, const ExactOrBall& right);

/// For people: the exact value is simplified, or dropped if it is long and a ball can stand for it.
[[nodiscard]] ExactOrBall abridged(ExactOrBall amount);

}  // namespace aggcheck
