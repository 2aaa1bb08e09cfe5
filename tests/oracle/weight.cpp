#include "oracle/weight.hpp"

#include <cln/integer.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <vector>

namespace oracle {
namespace {

constexpr std::array<std::pair<Unit, int>, 3> odd_primes{{{log_3, 3}, {log_5, 5}, {log_7, 7}}};

cln::cl_I power(int base, std::int64_t exponent) {
  return exponent == 0 ? cln::cl_I(1) : cln::expt_pos(cln::cl_I(base), cln::cl_I(exponent));
}

cln::cl_I choose(std::int64_t n, std::int64_t k) {
  return cln::binomial(static_cast<unsigned>(n), static_cast<unsigned>(k));
}

/// Powers of e^0.1, sqrt(2), e^w and alpha. With the root's below two, they are independent.
using Monomial = std::array<std::int64_t, 4>;

/// Adds `count * e^value`, whose units are all taken a number of times that is not negative.
void add_expanded(std::map<Monomial, cln::cl_I>& polynomial, const Weight& value,
                  std::int64_t count) {
  const auto& times = value.times;
  cln::cl_I coefficient = cln::cl_I(count) * power(2, times[log_root_2] / 2);
  for (const auto& [unit, prime] : odd_primes) {
    coefficient = coefficient * power(prime, times[unit]);
  }
  for (std::int64_t alphas = 0; alphas <= times[log_1_minus_alpha]; ++alphas) {
    const cln::cl_I outer =
        coefficient * choose(times[log_1_minus_alpha], alphas) * power(-1, alphas);
    for (std::int64_t es = 0; es <= times[log_1_plus_e]; ++es) {
      cln::cl_I& sum = polynomial[{times[tenth] + 10 * es, times[log_root_2] % 2,
                                   times[parameter_w], times[log_alpha] + alphas}];
      sum = sum + outer * choose(times[log_1_plus_e], es);
    }
  }
}

/// Takes small powers of the primes out of the weight, and spells them as people do: `log(3/10)`.
std::string take_fraction(Weight& value) {
  int numerator = 1;
  int denominator = 1;
  const auto take = [&](Unit unit, int prime, int units_each) {
    const std::int64_t exponent = value.times[unit] / units_each;
    if (std::abs(exponent) <= 3) {
      (exponent > 0 ? numerator : denominator) *=
          cln::cl_I_to_int(power(prime, std::abs(exponent)));
      value.times[unit] -= exponent * units_each;
    }
  };
  take(log_root_2, 2, 2);
  for (const auto& [unit, prime] : odd_primes) {
    take(unit, prime, 1);
  }
  if (denominator > 1) {
    return fmt::format("+log({}/{})", numerator, denominator);
  }
  return numerator > 1 ? fmt::format("+log({})", numerator) : "";
}

}  // namespace

Weight weight(Unit unit, std::int64_t times) {
  Weight result;
  result.times[unit] = times;
  return result;
}

Weight log_of(int numerator, int denominator) {
  if (denominator != 1) {
    return log_of(numerator) - log_of(denominator);
  }
  if (numerator == 1) {
    return {};
  }
  if (numerator % 2 == 0) {
    return weight(log_root_2, 2) + log_of(numerator / 2);
  }
  for (const auto& [unit, prime] : odd_primes) {
    if (numerator % prime == 0) {
      return weight(unit) + log_of(numerator / prime);
    }
  }
  throw std::invalid_argument("the oracle has no unit for a prime above 7");
}

Weight operator+(Weight left, const Weight& right) {
  for (std::size_t unit = 0; unit < unit_count; ++unit) {
    left.times[unit] += right.times[unit];
  }
  return left;
}

Weight operator-(const Weight& left, const Weight& right) {
  return left + -1 * right;
}

Weight operator*(std::int64_t factor, Weight value) {
  for (std::int64_t& times : value.times) {
    times *= factor;
  }
  return value;
}

Weight with_settings(Weight value, const Settings& settings) {
  for (const auto& [unit, setting] : settings) {
    value = value + value.times[unit] * (setting - weight(unit));
  }
  return value;
}

std::string text_of(const Weight& value) {
  static constexpr std::array<const char*, unit_count> names{
      "0.1", "log(sqrt(2))", "log(3)",       "log(5)",       "log(7)",
      "w",   "log(alpha)",   "log(1-alpha)", "log(1+exp(1))"};
  Weight rest = value;
  std::string text = take_fraction(rest);
  for (std::size_t unit = 0; unit < unit_count; ++unit) {
    const std::int64_t times = std::abs(rest.times[unit]);
    if (times == 0) {
      continue;
    }
    text += rest.times[unit] < 0 ? '-' : '+';
    if (unit == tenth) {
      text += fmt::format("{}.{}", times / 10, times % 10);
    } else {
      text += times == 1 ? names[unit] : fmt::format("{}*{}", times, names[unit]);
    }
  }
  if (text.empty()) {
    return "0";
  }
  return text[0] == '+' ? text.substr(1) : text;
}

Total operator*(const Total& left, const Total& right) {
  Total product;
  for (const auto& [first, first_count] : left) {
    for (const auto& [second, second_count] : right) {
      product[first + second] += first_count * second_count;
    }
  }
  return product;
}

bool same_value(const Total& left, const Total& right) {
  Total difference = left;
  for (const auto& [value, count] : right) {
    difference[value] -= count;
  }
  std::erase_if(difference, [](const auto& term) { return term.second == 0; });
  if (difference.empty()) {
    return true;
  }
  Weight least = difference.begin()->first;
  for (const auto& [value, count] : difference) {
    for (std::size_t unit = 0; unit < unit_count; ++unit) {
      least.times[unit] = std::min(least.times[unit], value.times[unit]);
    }
  }
  std::map<Monomial, cln::cl_I> polynomial;
  for (const auto& [value, count] : difference) {
    add_expanded(polynomial, value - least, count);
  }
  return std::ranges::all_of(polynomial, [](const auto& term) { return cln::zerop(term.second); });
}

}  // namespace oracle
