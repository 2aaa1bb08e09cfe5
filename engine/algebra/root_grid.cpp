#include "engine/algebra/root_grid.hpp"

namespace aggcheck::algebra {
namespace {

constexpr int grid_steps = 64;
constexpr int farthest_step = 1 << 20;
constexpr int most_bisections = 400;

/// Even steps between two ends, and growing steps towards an end that is infinite.
std::set<Rational> grid_over(const Parameter& parameter) {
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
  points.insert({Rational(0), Rational(1)});
  return points;
}

}  // namespace

RootGrid::RootGrid(RootProbe& probe, std::set<Rational> points, Budget& budget)
    : probe_(probe), equation_(probe.equation()), grid_(std::move(points)), budget_(budget) {
  for (const Parameter& parameter : equation_.parameters) {
    if (parameter.name == equation_.unknown) {
      grid_.merge(grid_over(parameter));
    }
  }
}

std::vector<ExactOrBall> RootGrid::search() {
  std::vector<ExactOrBall> found;
  Rational previous;
  int previous_sign = 0;
  for (const Rational& point : grid_) {
    const std::optional<int> side = signs_[point] = probe_.sign_at(point);
    std::optional<ExactOrBall> root;
    if (side == 0) {
      root = probe_.as_root(point);
    } else if (side.value_or(0) * previous_sign < 0) {
      root = bisect(previous, point, previous_sign);
    }
    if (root) {
      found.push_back(std::move(*root));
    }
    previous = point;
    previous_sign = side.value_or(0);
  }
  return found;
}

std::optional<ExactOrBall> RootGrid::bisect(Rational low, Rational high, int at_low) {
  for (int step = 0; step < most_bisections; ++step) {
    const Ball enclosure = hull(Ball(low, 128), Ball(high, 128));
    if (enclosure.decimal(amount_digits)) {
      const Rational guess = simplest_between(low, high);
      if (probe_.sign_at(guess) == 0) {
        return probe_.as_root(guess);
      }
      const numbers::Bindings stretch = probe_.between(Bound{low, true}, Bound{high, true});
      return probe_.is_admissible(stretch) ? std::optional(ExactOrBall{.ball = enclosure})
                                           : std::nullopt;
    }
    const Rational middle = (low + high) / 2;
    const std::optional<int> side = probe_.sign_at(middle);
    if (side.value_or(0) == 0) {
      return side ? probe_.as_root(middle) : std::nullopt;
    }
    (side == at_low ? low : high) = middle;
  }
  return std::nullopt;
}

bool RootGrid::has_no_root() {
  const bool has_one_sign = sign(equation_.formula).value_or(0) != 0;
  if (has_one_sign && probe_.is_defined(probe_.written(), equation_.bindings)) {
    return true;
  }
  const auto has_none_between = [&](const std::optional<Bound>& lower,
                                    const std::optional<Bound>& upper) {
    budget_.spend(steps_per_sample);
    const numbers::Bindings stretch = probe_.between(lower, upper);
    if (probe_.in_domain(stretch) == Answer::no) {
      return true;
    }
    const std::optional<numbers::Evaluation> there = evaluated(probe_.written(), stretch);
    return there && (!equation_.formula_at || there->conditions.empty()) &&
           (has_one_sign || sign(there->value).value_or(0) != 0);
  };
  std::optional<Bound> previous;
  for (const auto& [point, side] : signs_) {
    const bool settled =
        side.value_or(0) != 0 || probe_.in_domain(probe_.with_unknown(point)) == Answer::no;
    if (!settled || !has_none_between(previous, Bound{point, false})) {
      return false;
    }
    previous = Bound{point, false};
  }
  return has_none_between(previous, std::nullopt);
}

}  // namespace aggcheck::algebra
