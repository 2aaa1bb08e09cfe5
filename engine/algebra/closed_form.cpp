#include "engine/algebra/closed_form.hpp"

#include <algorithm>

#include "formulas/invariant.hpp"

namespace aggcheck {

ClosedForm::ClosedForm(const Polynomial& coefficient, const Polynomial& exponent) {
  if (coefficient.terms().empty()) {
    return;
  }
  Polynomial::Terms varying = exponent.terms();
  const bool has_constant = varying.erase(Powers()) > 0;
  terms_.emplace(Polynomial(std::move(varying)),
                 has_constant ? exp(exponent.constant_term()) * coefficient : coefficient);
}

std::size_t ClosedForm::length() const {
  std::size_t total = 0;
  for (const auto& [exponent, coefficient] : terms_) {
    total += exponent.length();
    for (const auto& [powers, number] : coefficient.terms()) {
      total += number.rational() ? 1 : number.summands().size();
    }
  }
  return total;
}

bool ClosedForm::mentions(AxisId axis) const {
  return std::ranges::any_of(terms_, [&](const auto& term) {
    return term.first.mentions(axis) || term.second.mentions(axis);
  });
}

ClosedForm& ClosedForm::operator+=(const ClosedForm& other) {
  for (const auto& [exponent, coefficient] : other.terms_) {
    const auto [entry, is_new] = terms_.try_emplace(exponent, coefficient);
    if (!is_new) {
      entry->second = entry->second + coefficient;
    }
    if (entry->second.terms().empty()) {
      terms_.erase(entry);
    }
  }
  return *this;
}

ClosedForm exponential(const Polynomial& exponent) {
  return ClosedForm(Polynomial(Real(1)), exponent);
}

ClosedForm operator+(ClosedForm left, const ClosedForm& right) {
  left += right;
  return left;
}

ClosedForm operator-(ClosedForm left, const ClosedForm& right) {
  for (const auto& [exponent, coefficient] : right.terms()) {
    left += ClosedForm(Real(-1) * coefficient, exponent);
  }
  return left;
}

ClosedForm product(const ClosedForm& left, const ClosedForm& right, Budget& budget) {
  budget.spend(8 * left.length() * right.length());
  ClosedForm result;
  for (const auto& [left_exponent, left_coefficient] : left.terms()) {
    for (const auto& [right_exponent, right_coefficient] : right.terms()) {
      result += ClosedForm(product({left_coefficient, right_coefficient}, budget),
                           left_exponent + right_exponent);
    }
  }
  return result;
}

ClosedForm substitute(const ClosedForm& form, const Substitution& images, Budget& budget) {
  ClosedForm result;
  for (const auto& [exponent, coefficient] : form.terms()) {
    result +=
        ClosedForm(substitute(coefficient, images, budget), substitute(exponent, images, budget));
  }
  return result;
}

ClosedForm pin(const ClosedForm& form, const Box& box) {
  ClosedForm result;
  for (const auto& [exponent, coefficient] : form.terms()) {
    result += ClosedForm(pin(coefficient, box), pin(exponent, box));
  }
  return result;
}

Real evaluate(const ClosedForm& form, const Point& point) {
  const ClosedForm number = pin(form, box_at(point));
  invariant(number.terms().size() <= 1, "no exponent of a closed form has a constant term");
  return number.terms().empty() ? Real() : number.terms().begin()->second.constant_term();
}

}  // namespace aggcheck
