// The sum is m! times the coefficient of t^m in a product of series, one for each option: the terms
// (r t)^k / k! for the allowed k, which for an unbounded count is exp(r t) less its first terms.
// The product is a sum of terms c t^d exp(s t), and each gives c m!/(m-d)! s^(m-d). A term with
// s = 0 matters at m = d alone, which is why thresholds add up.
#include "engine/pipeline/product_form/multinomial.hpp"

#include <algorithm>

namespace aggcheck {
namespace {

/// The coefficient c for each pair of s and d.
using Series = std::map<std::pair<Real, std::uint32_t>, Real>;

constexpr std::uint64_t steps_per_term = 60;

Series series_of(const Option& option, Budget& budget) {
  const Interval& count = option.count;
  const std::uint64_t first = count.bounded() ? count.low : 0;
  const std::uint64_t end = count.bounded() ? count.high + 1 : count.low;
  // The factorials have about `end` digits.
  budget.spend((end - first) * (steps_per_term + end));
  Series series;
  if (!count.bounded()) {
    series[{exp(option.log_factor), 0}] = 1;
  }
  for (auto k = static_cast<std::uint32_t>(first); k < end; ++k) {
    const Rational scale = Rational(count.bounded() ? 1 : -1) / cln::factorial(k);
    series[{Real(), k}] = Real(scale) * exp(Real(Integer(k)) * option.log_factor);
  }
  return series;
}

Series product(const Series& left, const Series& right, Budget& budget) {
  Series result;
  for (const auto& [first, first_factor] : left) {
    const std::size_t length = first_factor.summands().size();
    for (const auto& [second, second_factor] : right) {
      budget.spend(steps_per_term * length + first.second + second.second);
      Real& factor = result[{first.first + second.first, first.second + second.second}];
      factor = factor + first_factor * second_factor;
    }
  }
  return result;
}

}  // namespace

Piecewise<ClosedForm> multinomial_sum(const std::vector<Option>& options, AxisId axis,
                                      Budget& budget) {
  Series series{{{Real(), 0}, Real(1)}};
  std::uint64_t least = 0;
  for (const Option& option : options) {
    series = product(series, series_of(option, budget), budget);
    least += option.count.low;
  }
  ClosedForm general;
  std::map<std::uint64_t, Real> exceptions;
  for (const auto& [term, factor] : series) {
    const auto& [base, degree] = term;
    if (base != Real()) {
      const Polynomial power = Polynomial::variable(axis) - Polynomial(Real(Integer(degree)));
      general +=
          ClosedForm(factor * falling_factorial(axis, degree, budget), log(simplify(base)) * power);
    } else if (degree >= least) {
      exceptions[degree] = Real(cln::factorial(degree)) * factor;
    }
  }
  // Label 0 is zero and label 1 the general form. A later entry for a start replaces an earlier
  // one.
  std::vector<ClosedForm> values{ClosedForm(), general};
  std::map<std::uint64_t, Diagram::Label> labels{{0, 0}};
  labels[least] = 1;
  for (const auto& [count, extra] : exceptions) {
    budget.spend(4 * general.length());
    labels[count] = static_cast<Diagram::Label>(values.size());
    labels[count + 1] = 1;
    values.push_back(general + ClosedForm(extra));
  }
  std::vector<Diagram::Branch> branches;
  branches.reserve(labels.size());
  for (const auto& [start, label] : labels) {
    branches.push_back({start, {.index = label}});
  }
  Diagram::Builder builder;
  const Diagram::Link root = builder.split(axis, std::move(branches));
  return {std::move(builder).finish(root), std::move(values)};
}

}  // namespace aggcheck
