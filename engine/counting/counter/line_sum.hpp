// Sums of C(n, k) exp(p(k)) over k, for a polynomial p, in memory that does not grow with n.
#pragma once

#include <bit>
#include <vector>

#include "engine/algebra/box.hpp"
#include "formulas/budget.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck {

[[nodiscard]] Ball ball_of(std::uint64_t count, long precision);
[[nodiscard]] Ball log_factorial(std::uint64_t count, long precision);
[[nodiscard]] Ball log_binomial(std::uint64_t n, std::uint64_t k, long precision);

/// Visits 0 to `most` from coarse steps to fine ones, so that a heavy term is met early.
template <class Visit>
void coarse_to_fine(std::uint64_t most, const Visit& visit) {
  visit(0);
  for (std::uint64_t stride = std::bit_floor(most); stride > 0; stride /= 2) {
    for (std::uint64_t count = stride; count <= most; count += 2 * stride) {
      visit(count);
    }
  }
}

struct Line {
  std::uint64_t n = 0;
  /// The coefficients of p, from the constant one up. There are at least two.
  std::vector<Ball> exponent;
};

/// A running total of lines. A stretch that is negligible beside it is bounded, not summed.
class LineSum {
 public:
  LineSum(long precision, Budget& budget) : precision_(precision), budget_(budget) {}

  void add(const Line& line, Interval range);

  /// Encloses the full sum: what was skipped is in the radius.
  [[nodiscard]] Ball total() const { return sum_ + hull(Ball(), skipped_); }

 private:
  [[nodiscard]] Ball log_bound(const Line& line, Interval range);
  void descend(const Line& line, Interval range, const Ball& bound);
  void step_through(const Line& line, Interval range);

  long precision_;
  Budget& budget_;
  Ball sum_;
  Ball skipped_;
};

}  // namespace aggcheck
