// Nearly all of the weight lies within a few times sqrt(n) of a peak, but there may be several
// peaks. So a range is halved, the more promising half first, until it is short or provably light.
// Doubles only choose what to skip; the bound on each skipped stretch is a ball, and is kept.
#include "engine/counting/counter/line_sum.hpp"

namespace aggcheck {
namespace {

constexpr std::uint64_t short_range = 128;
constexpr std::uint64_t steps_per_bound = 40;

/// The coefficients of p(origin + d), as a polynomial in d.
std::vector<Ball> shifted(std::vector<Ball> coefficients, const Ball& origin) {
  for (std::size_t done = 0; done + 1 < coefficients.size(); ++done) {
    for (std::size_t degree = coefficients.size() - 1; degree > done; --degree) {
      coefficients[degree - 1] += origin * coefficients[degree];
    }
  }
  return coefficients;
}

/// p at `start` and its forward differences there, of every order.
std::vector<Ball> differences(const std::vector<Ball>& coefficients, std::uint64_t start,
                              long precision) {
  std::vector<Ball> values;
  for (std::size_t offset = 0; offset < coefficients.size(); ++offset) {
    values.push_back(shifted(coefficients, ball_of(start + offset, precision))[0]);
  }
  for (std::size_t order = 1; order < values.size(); ++order) {
    for (std::size_t index = values.size() - 1; index >= order; --index) {
      values[index] -= values[index - 1];
    }
  }
  return values;
}

}  // namespace

Ball ball_of(std::uint64_t count, long precision) {
  return Ball(Integer(count), precision);
}

Ball log_factorial(std::uint64_t count, long precision) {
  return log_gamma(ball_of(count + 1, precision));
}

Ball log_binomial(std::uint64_t n, std::uint64_t k, long precision) {
  return log_factorial(n, precision) - log_factorial(k, precision) -
         log_factorial(n - k, precision);
}

void LineSum::add(const Line& line, Interval range) {
  if (line.exponent.size() == 2 && range == Interval{0, line.n}) {
    budget_.spend(steps_per_bound / 4);
    const Ball each = log(Ball(1, precision_) + exp(line.exponent[1]));
    sum_ += exp(line.exponent[0] + ball_of(line.n, precision_) * each);
    return;
  }
  descend(line, range, log_bound(line, range));
}

// log C(n, k) is concave, so on each side of the middle it lies below the line through its first
// step. The polynomial is bounded by its Taylor terms.
Ball LineSum::log_bound(const Line& line, Interval range) {
  budget_.spend(steps_per_bound * static_cast<std::uint64_t>(precision_) / 128);
  const std::uint64_t middle = range.low + (range.high - range.low) / 2;
  const std::vector<Ball> taylor = shifted(line.exponent, ball_of(middle, precision_));
  const auto rise = [&](int direction, std::uint64_t reach, std::uint64_t over,
                        std::uint64_t under) {
    Ball total;
    Ball distance(1);
    for (std::size_t degree = 1; degree < taylor.size() && reach > 0; ++degree) {
      Ball slope = degree % 2 == 1 ? Ball(direction) * taylor[degree] : taylor[degree];
      if (degree == 1) {
        slope += log(ball_of(over, precision_) / ball_of(under, precision_));
      }
      distance *= ball_of(reach, precision_);
      total += max(slope, Ball()) * distance;
    }
    return total;
  };
  return taylor[0] + log_binomial(line.n, middle, precision_) +
         max(rise(1, range.high - middle, line.n - middle, middle + 1),
             rise(-1, middle - range.low, middle, line.n - middle + 1)) +
         log(ball_of(range.high - range.low + 1, precision_));
}

void LineSum::descend(const Line& line, Interval range, const Ball& bound) {
  const double negligible = -0.5 * static_cast<double>(precision_);
  if (sum_.sign() && (bound - log(sum_)).approximate() < negligible) {
    skipped_ += exp(bound);
    return;
  }
  if (range.high - range.low < short_range) {
    step_through(line, range);
    return;
  }
  const std::uint64_t middle = range.low + (range.high - range.low) / 2;
  Interval first{range.low, middle};
  Interval second{middle + 1, range.high};
  Ball first_bound = log_bound(line, first);
  Ball second_bound = log_bound(line, second);
  if ((second_bound - first_bound).approximate() > 0) {
    std::swap(first, second);
    std::swap(first_bound, second_bound);
  }
  descend(line, first, first_bound);
  descend(line, second, second_bound);
}

void LineSum::step_through(const Line& line, Interval range) {
  budget_.spend((range.high - range.low + 1) * line.exponent.size() *
                static_cast<std::uint64_t>(precision_) / 128);
  std::vector<Ball> ratios = differences(line.exponent, range.low, precision_);
  ratios[0] += log_binomial(line.n, range.low, precision_);
  for (Ball& ratio : ratios) {
    ratio = exp(ratio);
  }
  for (std::uint64_t k = range.low; k <= range.high; ++k) {
    sum_ += ratios[0];
    for (std::size_t order = 0; order + 1 < ratios.size(); ++order) {
      ratios[order] *= ratios[order + 1];
    }
    ratios[0] *= line.n - k;
    ratios[0] /= k + 1;
  }
}

}  // namespace aggcheck
