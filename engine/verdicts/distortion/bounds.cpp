#include "engine/verdicts/distortion/bounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "formulas/invariant.hpp"

namespace aggcheck::distortion {
namespace {

constexpr double largest_decimal = 1e300;
constexpr double smallest_decimal = 1e-300;

Extended sum_of_two(const Extended& left, const Extended& right) {
  return left && right ? Extended(*left + *right) : std::nullopt;
}

Extended greater_of(const Extended& left, const Extended& right) {
  return left && right ? Extended(max(*left, *right)) : std::nullopt;
}

Extended lesser_of(const Extended& left, const Extended& right) {
  if (left && right) {
    return min(*left, *right);
  }
  return left ? left : right;
}

bool is_at_most(const Ball& left, const Ball& right) {
  const Ball gap = right - left;
  return gap.sign() == 1 || gap.is_exactly_zero();
}

/// Doubles propose decimals, ever further from `start` on one side, until a ball confirms one.
std::optional<double> decimal_beyond(const Ball& value, double start, int digits, int side) {
  constexpr long precision = 256;
  const double unit = std::pow(10.0, std::floor(std::log10(start)) + 1 - digits);
  const double nearest = std::stod(fmt::format("{:.{}e}", start, digits - 1));
  for (double units = 0; units * unit < largest_decimal; units = std::max(1.0, 2 * units)) {
    const std::string text = fmt::format("{:.{}e}", nearest + side * units * unit, digits - 1);
    const Ball decimal(parse_decimal(text).value(), precision);
    if (side > 0 ? is_at_most(value, decimal) : is_at_most(decimal, value)) {
      return std::stod(text);
    }
  }
  return std::nullopt;
}

}  // namespace

Bounds added(const Bounds& left, const Bounds& right) {
  return {sum_of_two(left.lower, right.lower), sum_of_two(left.upper, right.upper)};
}

Bounds times(Bounds bounds, std::uint64_t factor) {
  for (Extended* side : {&bounds.lower, &bounds.upper}) {
    if (*side) {
      **side *= factor;
    }
  }
  return bounds;
}

Bounds narrower(const Bounds& left, const Bounds& right) {
  Bounds both{greater_of(left.lower, right.lower), lesser_of(left.upper, right.upper)};
  invariant(!both.upper || (both.lower && (*both.lower - *both.upper).sign() != 1),
            "a lower bound on the distortion is not above an upper one");
  return both;
}

Bounds greater(const Bounds& left, const Bounds& right) {
  return {greater_of(left.lower, right.lower), greater_of(left.upper, right.upper)};
}

Bounds blurred(const Bounds& bounds, const Extended& error) {
  if (!error) {
    return {};
  }
  return {bounds.lower ? Extended(max(*bounds.lower - *error, Ball())) : std::nullopt,
          sum_of_two(bounds.upper, error)};
}

Answer is_within(const Bounds& bounds, const Ball& limit) {
  if (!bounds.lower || (*bounds.lower - limit).sign() == 1) {
    return Answer::no;
  }
  return bounds.upper && is_at_most(*bounds.upper, limit) ? Answer::yes : Answer::undecided;
}

double guess(const Extended& value) {
  return value && value->is_finite() ? value->approximate()
                                     : std::numeric_limits<double>::infinity();
}

bool is_tight(const Bounds& bounds) {
  if (!bounds.lower || !bounds.upper) {
    return !bounds.lower;
  }
  return guess(*bounds.upper - *bounds.lower) <= 1e-9 * guess(bounds.lower) + 1e-30;
}

double rounded_up(const Extended& value, int digits) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr double least_shown = 1e-40;
  if (!value || guess(value) > largest_decimal) {
    return infinity;
  }
  if (value->is_exactly_zero()) {
    return 0;
  }
  const double start = std::max(guess(value), value->sign() ? smallest_decimal : least_shown);
  return decimal_beyond(*value, start, digits, 1).value_or(infinity);
}

double rounded_down(const Extended& value, int digits) {
  if (!value) {
    return largest_decimal;
  }
  if (value->sign() != 1 || guess(value) < smallest_decimal) {
    return 0;
  }
  const double start = std::min(guess(value), largest_decimal);
  return std::max(decimal_beyond(*value, start, digits, -1).value_or(0), 0.0);
}

}  // namespace aggcheck::distortion
