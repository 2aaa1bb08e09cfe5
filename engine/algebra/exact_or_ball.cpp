#include "engine/algebra/exact_or_ball.hpp"

#include <algorithm>

#include "formulas/budget.hpp"
#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/enclosure.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {
namespace {

bool is_too_long_to_show(const Real& number) {
  constexpr std::size_t most_summands = 12;
  constexpr std::size_t most_bits = 4000;
  const auto has_many_digits = [](const std::pair<Real, Rational>& summand) {
    return cln::integer_length(cln::numerator(summand.second)) > most_bits ||
           cln::integer_length(cln::denominator(summand.second)) > most_bits;
  };
  const std::vector<std::pair<Real, Rational>> summands = number.summands();
  return summands.size() > most_summands || std::ranges::any_of(summands, has_many_digits);
}

}  // namespace

ExactOrBall amount_of(const Real& exact) {
  if (is_zero(exact) == Answer::yes) {
    return {Real(), Ball()};
  }
  if (exact.has_parameters()) {
    return {.exact = exact};
  }
  return {exact, amount_of([&](long precision) { return enclose(exact, precision); }).ball};
}

ExactOrBall amount_of(const std::function<Ball(long precision)>& enclosure) {
  for (long precision = 128; precision <= numbers::highest_precision; precision *= 2) {
    if (Ball ball = enclosure(precision); ball.decimal(amount_digits)) {
      return {.ball = std::move(ball)};
    }
  }
  throw BudgetExceeded("precision", "no ball within the limit of precision settles the digits");
}

ExactOrBall probability_with_odds(const std::function<Ball(long precision)>& against) {
  const Ball odds = amount_of(against).ball.value();
  return {.ball = Ball(1) / (Ball(1) + odds), .complement = odds / (Ball(1) + odds)};
}

Answer are_equal(const ExactOrBall& left, const ExactOrBall& right) {
  if (left.ball && right.ball && (*left.ball - *right.ball).sign()) {
    return Answer::no;
  }
  return left.exact && right.exact ? is_zero(*left.exact - *right.exact) : Answer::undecided;
}

ExactOrBall abridged(ExactOrBall amount) {
  if (amount.exact && amount.ball && is_too_long_to_show(*amount.exact)) {
    amount.exact.reset();
  } else if (amount.exact) {
    amount.exact = numbers::attempt(*amount.exact, [&] { return simplify(*amount.exact); });
  }
  return amount;
}

}  // namespace aggcheck
