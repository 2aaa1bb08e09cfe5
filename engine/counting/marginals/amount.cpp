#include "engine/counting/marginals/amount.hpp"

#include "formulas/budget.hpp"
#include "formulas/numbers/enclosure.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {

Amount amount_of(const Real& exact) {
  if (is_zero(exact) == Answer::yes) {
    return {Real(), Ball()};
  }
  if (exact.has_parameters()) {
    return {.exact = exact};
  }
  return {exact, amount_of([&](long precision) { return enclose(exact, precision); }).ball};
}

Amount amount_of(const std::function<Ball(long precision)>& enclosure) {
  for (long precision = 128; precision <= numbers::highest_precision; precision *= 2) {
    if (Ball ball = enclosure(precision); ball.decimal(amount_digits)) {
      return {.ball = std::move(ball)};
    }
  }
  throw LimitReached("precision", "no ball within the limit of precision settles the digits");
}

}  // namespace aggcheck
