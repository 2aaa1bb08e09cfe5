// A linear equation is solved outright. Any other is sampled on a grid over the range, and each
// change of sign is narrowed by bisection, and is a root if no pole lies within it. That there is
// no root is said only if the sign is proved on every stretch of the grid.
#include "engine/counting/marginals/roots.hpp"

#include <cln/integer.h>

#include <algorithm>
#include <set>

namespace aggcheck {
namespace {

constexpr int grid_steps = 64;
constexpr int farthest_step = 1 << 20;
constexpr int most_bisections = 400;
constexpr std::uint64_t steps_per_sample = 2000;

/// Whether `value` is on the inner side of one end: 1 for the lower end, -1 for the upper.
bool may_be_inside(const Real& value, const std::optional<Bound>& end, int side) {
  const std::optional<int> offset = end ? sign(value - end->value) : side;
  return !offset || *offset == side || (*offset == 0 && end->included);
}

bool may_be_in_range(const Real& value, const Parameter& parameter) {
  return may_be_inside(value, parameter.lower, 1) && may_be_inside(value, parameter.upper, -1);
}

/// Even steps between two ends, and growing steps towards an end that is infinite.
std::vector<Rational> grid_over(const Parameter& parameter) {
  std::set<Rational> points;
  const std::optional<Bound>& lower = parameter.lower;
  const std::optional<Bound>& upper = parameter.upper;
  const Rational origin = lower ? lower->value : upper ? upper->value : Rational(0);
  for (int step = 0; step <= grid_steps; ++step) {
    if (lower && upper) {
      points.insert(origin + (upper->value - origin) * step / grid_steps);
      continue;
    }
    const Rational distance = Rational(step) / (grid_steps + 1 - step);
    points.insert(lower ? origin : origin - distance);
    points.insert(upper ? origin : origin + distance);
  }
  for (int distance = 2 * grid_steps; distance <= farthest_step; distance *= 2) {
    points.insert(lower ? origin : origin - distance);
    points.insert(upper ? origin : origin + distance);
  }
  // These switch a weight off, and such a root often has no change of sign.
  for (const Rational& neutral : {Rational(0), Rational(1)}) {
    if (may_be_in_range(neutral, parameter)) {
      points.insert(neutral);
    }
  }
  return {points.begin(), points.end()};
}

class Equation {
 public:
  Equation(const Real& number, const Parameter& parameter, Budget& budget)
      : number_(number), parameter_(parameter), grid_(grid_over(parameter)), budget_(budget) {}

  /// Nothing unless the number is proved to be linear in the parameter, which is `unknown`.
  std::optional<Roots> solve_linear(const Real& unknown) {
    const Rational& first = grid_[grid_.size() / 3];
    const Rational& second = grid_[grid_.size() / 2];
    const std::optional<Real> at_first = at(first);
    const std::optional<Real> at_second = at(second);
    if (!at_first || !at_second) {
      return std::nullopt;
    }
    const Real slope = (*at_second - *at_first) / Real(second - first);
    if (is_zero(*at_first + slope * (unknown - first) - number_) != Answer::yes) {
      return std::nullopt;
    }
    if (is_zero(slope) != Answer::no) {
      const bool never = is_zero(slope) == Answer::yes && sign(number_).value_or(0) != 0;
      return Roots{.exist = never ? Answer::no : Answer::undecided};
    }
    const Real root = simplify(first - *at_first / slope);
    if (!may_be_in_range(root, parameter_)) {
      return Roots{.exist = Answer::no, .out_of_range = root};
    }
    return Roots{.exist = Answer::yes, .complete = true, .values = {amount_of(root)}};
  }

  Roots search() {
    Roots roots;
    std::vector<std::optional<int>> signs;
    for (std::size_t index = 0; index < grid_.size(); ++index) {
      const Rational& point = grid_[index];
      signs.push_back(sign_at(point));
      if (signs[index] == 0 && may_be_in_range(point, parameter_)) {
        roots.values.push_back(amount_of(Real(point)));
      } else if (index > 0 && signs[index].value_or(0) * signs[index - 1].value_or(0) < 0) {
        if (std::optional<Amount> root = bisect(grid_[index - 1], point)) {
          roots.values.push_back(std::move(*root));
        }
      }
    }
    if (!roots.values.empty()) {
      roots.exist = Answer::yes;
    } else if (sign(number_).value_or(0) != 0 || keeps_its_sign()) {
      roots.exist = Answer::no;
    }
    return roots;
  }

 private:
  /// Nothing where the number is not defined.
  std::optional<Real> at(const Rational& point) {
    budget_.spend(steps_per_sample);
    try {
      return substitute(number_, {{parameter_.name, point}});
    } catch (const std::domain_error&) {
      return std::nullopt;
    }
  }

  std::optional<int> sign_at(const Rational& point) {
    const std::optional<Real> value = at(point);
    return value && !value->has_parameters() ? sign(*value) : std::nullopt;
  }

  std::optional<Amount> bisect(Rational low, Rational high) {
    const std::optional<int> at_low = sign_at(low);
    for (int step = 0; step < most_bisections; ++step) {
      const Ball between = hull(Ball(low, 128), Ball(high, 128));
      if (between.decimal(amount_digits)) {
        const Rational guess = simplest_between(low, high);
        if (sign_at(guess) == 0) {
          return amount_of(Real(guess));
        }
        return is_continuous(low, high) ? std::optional(Amount{.ball = between}) : std::nullopt;
      }
      const Rational middle = (low + high) / 2;
      const std::optional<int> found = sign_at(middle);
      if (found.value_or(0) == 0) {
        return found ? std::optional(amount_of(Real(middle))) : std::nullopt;
      }
      (found == at_low ? low : high) = middle;
    }
    return std::nullopt;
  }

  /// Every operation in a number is continuous where it is defined.
  bool is_continuous(const Rational& low, const Rational& high) {
    budget_.spend(steps_per_sample);
    const Expression written = to_expression(number_);
    const Parameter stretch{parameter_.name, Bound{low, true}, Bound{high, true}};
    try {
      return Weights({stretch}, {&written}).notes().empty();
    } catch (const InputError&) {
      return false;
    }
  }

  /// Proves the sign on each stretch, by reading the number again with that range.
  bool keeps_its_sign() {
    const Expression written = to_expression(number_);
    for (std::size_t index = 0; index <= grid_.size(); ++index) {
      Parameter stretch = parameter_;
      if (index > 0 && may_be_in_range(grid_[index - 1], parameter_)) {
        stretch.lower = Bound{grid_[index - 1], true};
      }
      if (index < grid_.size() && may_be_in_range(grid_[index], parameter_)) {
        stretch.upper = Bound{grid_[index], true};
      }
      if ((index == 0 && stretch.lower) || (index == grid_.size() && stretch.upper)) {
        continue;
      }
      budget_.spend(steps_per_sample);
      try {
        if (sign(Weights({stretch}, {&written}).value(written)).value_or(0) == 0) {
          return false;
        }
      } catch (const InputError&) {
        return false;
      }
    }
    return true;
  }

  const Real& number_;
  const Parameter& parameter_;
  std::vector<Rational> grid_;
  Budget& budget_;
};

}  // namespace

Roots roots_of(const Real& number, const Parameter& parameter, const Weights& weights,
               Budget& budget) {
  if (is_zero(number) == Answer::yes) {
    return {.exist = Answer::yes, .every_value = true};
  }
  Equation equation(number, parameter, budget);
  const Real unknown =
      weights.value({.kind = Expression::Kind::parameter, .parameter = parameter.name});
  std::optional<Roots> linear = equation.solve_linear(unknown);
  return linear ? std::move(*linear) : equation.search();
}

}  // namespace aggcheck
