#include "engine/aggregators/classification/directions.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "formulas/numbers/ball.hpp"

namespace aggcheck::aggregators {
namespace {

/// The terms of highest degree, by their power of n1.
using Form = std::vector<double>;

Form leading_form(const Polynomial& polynomial) {
  constexpr long precision = 64;
  Form form(polynomial.degree() + 1);
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    if (!powers.empty() && Polynomial({{powers, Real(1)}}).degree() == polynomial.degree()) {
      form[powers.back().first == n1_axis ? powers.back().second : 0] =
          enclose(coefficient, precision).approximate();
    }
  }
  return form;
}

/// The size of the form on the segment n0 + n1 = 1, where n1/n0 is exp(position).
double size_at(const Form& form, double position) {
  const double slope = std::exp(position);
  double total = 0;
  for (auto coefficient = form.rbegin(); coefficient != form.rend(); ++coefficient) {
    total = total * slope + *coefficient;
  }
  return total / std::pow(1 + slope, static_cast<double>(form.size() - 1));
}

/// The first convergent of the continued fraction that is close to the slope.
Counts step_with(double slope) {
  constexpr double closeness = 1e-6;
  Counts before{1, 0};
  Counts step{0, 1};
  for (double rest = slope;; rest = 1 / (rest - std::floor(rest))) {
    const auto times = static_cast<std::uint64_t>(rest);
    before = std::exchange(step, {before[0] + times * step[0], before[1] + times * step[1]});
    const double found = static_cast<double>(step[1]) / static_cast<double>(step[0]);
    if (std::abs(found - slope) <= closeness * slope) {
      return step;
    }
  }
}

/// Narrows down each place where the form, or its absolute value, stops rising or falling.
void add_turning_points(const Form& form, bool absolute, std::set<Counts>& steps) {
  constexpr int reach = 1000;
  constexpr double spacing = 0.01;
  constexpr int refinements = 30;
  const auto rises = [&](double position, double width) {
    const double before = size_at(form, position - width);
    const double after = size_at(form, position + width);
    return absolute ? std::abs(after) > std::abs(before) : after > before;
  };
  for (int index = -reach; index < reach; ++index) {
    double low = (index + 0.5) * spacing;
    double width = spacing;
    const bool at_first = rises(low, width / 8);
    if (at_first == rises(low + width, width / 8)) {
      continue;
    }
    for (int round = 0; round < refinements; ++round) {
      width /= 2;
      low += rises(low + width, width / 8) == at_first ? width : 0;
    }
    steps.insert(step_with(std::exp(low)));
  }
}

void collect(const Value& value, std::set<Polynomial>& polynomials) {
  for (const ClosedForm* form : {&value.quotient.numerator, &value.quotient.denominator}) {
    for (const auto& [exponent, coefficient] : form->terms()) {
      polynomials.insert({coefficient, exponent - form->terms().begin()->first, exponent});
    }
  }
  for (const Value& operand : value.operands) {
    collect(operand, polynomials);
  }
}

}  // namespace

std::vector<Counts> critical_directions(const Value& value) {
  std::set<Polynomial> polynomials;
  collect(value, polynomials);
  std::set<Counts> steps;
  for (const Polynomial& polynomial : polynomials) {
    const Form form = leading_form(polynomial);
    if (std::ranges::min(form) < 0 && std::ranges::max(form) > 0) {
      add_turning_points(form, false, steps);
      add_turning_points(form, true, steps);
    }
  }
  return {steps.begin(), steps.end()};
}

}  // namespace aggcheck::aggregators
