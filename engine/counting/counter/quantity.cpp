#include "engine/counting/counter/quantity.hpp"

#include <cln/integer.h>

#include <algorithm>

#include "engine/counting/counter/line_sum.hpp"
#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/signs.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {
namespace {

constexpr std::size_t most_exact_summands = 300;
constexpr std::uint64_t most_exact_bits = 20'000;
constexpr std::uint64_t steps_per_operation = 30'000;

bool is_long(const Real& number) {
  const std::vector<std::pair<Real, Rational>> summands = number.summands();
  return summands.size() > most_exact_summands ||
         std::ranges::any_of(summands, [](const std::pair<Real, Rational>& summand) {
           return bit_length(summand.second) > most_exact_bits;
         });
}

/// The result of `exactly` if there are exact operands and it is short, else that of `enclosing`.
template <class Exactly, class Enclosing>
Quantity while_short(bool has_exact_operands, long precision, Exactly exactly,
                     Enclosing enclosing) {
  if (precision == symbolic_precision) {
    return {exactly(), precision};
  }
  if (has_exact_operands) {
    auto exact = numbers::attempt<std::optional<Real>>({}, exactly, steps_per_operation);
    if (exact && !is_long(*exact)) {
      return {std::move(*exact), precision};
    }
  }
  return {enclosing(), precision};
}

/// A power stays factored if the sign of its base is known.
Real exact_power(const Real& base, const Integer& exponent) {
  const std::optional<Rational> plain = base.rational();
  if (plain && Integer(bit_length(*plain)) * exponent <= Integer(most_exact_bits / 2)) {
    return power(base, cln::cl_I_to_long(exponent));
  }
  const std::optional<int> side =
      base.has_parameters() ? numbers::possible_signs(base).single() : sign(base);
  if (side == 0) {
    return {};
  }
  if (side) {
    const Real size = exp(Real(exponent) * log(base * Real(*side)));
    return *side < 0 && cln::oddp(exponent) ? -size : size;
  }
  if (exponent > Integer(most_exact_bits)) {
    throw BudgetExceeded("number-size", "a power is too long to multiply out");
  }
  return power(base, cln::cl_I_to_long(exponent));
}

}  // namespace

Quantity& Quantity::operator+=(const Quantity& other) {
  return *this = while_short(
             exact_ && other.exact_, precision_,
             [&] { return exact_.value() + other.exact_.value(); },
             [&] { return ball() + other.ball(); });
}

Quantity& Quantity::operator*=(const Quantity& other) {
  if (vanishes(*this) || vanishes(other)) {
    return *this = Quantity(Real(), precision_);
  }
  return *this = while_short(
             exact_ && other.exact_, precision_,
             [&] { return exact_.value() * other.exact_.value(); },
             [&] { return ball() * other.ball(); });
}

Quantity& Quantity::operator/=(const Quantity& other) {
  return *this = while_short(
             exact_ && other.exact_, precision_,
             [&] { return exact_.value() / other.exact_.value(); },
             [&] { return ball() / other.ball(); });
}

Quantity operator*(Quantity left, const Quantity& right) {
  return std::move(left *= right);
}

Quantity operator/(Quantity left, const Quantity& right) {
  return std::move(left /= right);
}

// Adding in pairs keeps the work near the length of the result.
Quantity added_up(std::vector<Quantity> terms, long precision) {
  for (std::size_t stride = 1; stride < terms.size(); stride *= 2) {
    for (std::size_t index = 0; index + stride < terms.size(); index += 2 * stride) {
      terms[index] += terms[index + stride];
    }
  }
  return terms.empty() ? Quantity(Real(), precision) : std::move(terms.front());
}

bool vanishes(const Ball& number) {
  return number.is_exactly_zero();
}

bool vanishes(const Quantity& number) {
  return number.exact() ? *number.exact() == Real() : vanishes(number.ball());
}

Ball to_power(const Ball& base, const Integer& exponent) {
  constexpr int low_bits = 60;
  if (cln::integer_length(exponent) <= low_bits) {
    return power(base, cln::cl_I_to_long(exponent));
  }
  const Integer high = cln::ash(exponent, -low_bits);
  return to_power(power(base, 1L << low_bits), high) *
         to_power(base, exponent - cln::ash(high, low_bits));
}

Quantity to_power(const Quantity& base, const Integer& exponent) {
  if (cln::zerop(exponent)) {
    return {Real(1), base.precision()};
  }
  if (exponent == 1) {
    return base;
  }
  return while_short(
      base.exact().has_value(), base.precision(),
      [&] { return exact_power(base.exact().value(), exponent); },
      [&] { return to_power(base.ball(), exponent); });
}

Quantity two_to_the(const Integer& exponent, long precision) {
  const Real base = cln::minusp(exponent) ? Real(1) / Real(2) : Real(2);
  return to_power(Quantity(base, precision), cln::abs(exponent));
}

Integer subsets(std::uint64_t n, std::uint64_t k) {
  Integer ways = k <= n ? 1 : 0;
  for (std::uint64_t taken = 0; k <= n && taken < std::min(k, n - k); ++taken) {
    ways = cln::exquo(ways * Integer(n - taken), Integer(taken + 1));
  }
  return ways;
}

Quantity subsets(std::uint64_t n, std::uint64_t k, long precision) {
  constexpr std::uint64_t most_exact_factors = 300;
  if (precision == symbolic_precision || std::min(k, n - k) <= most_exact_factors) {
    return {Real(subsets(n, k)), precision};
  }
  return {exp(log_binomial(n, k, precision)), precision};
}

}  // namespace aggcheck
