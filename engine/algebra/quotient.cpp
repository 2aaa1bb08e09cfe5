#include "engine/algebra/quotient.hpp"

#include <stdexcept>

namespace aggcheck {

std::optional<Polynomial> Quotient::polynomial() const {
  return is_whole() ? as_polynomial(numerator) : std::nullopt;
}

std::optional<Real> Quotient::constant() const {
  const std::optional<Polynomial> whole = polynomial();
  return whole && whole->is_constant() ? std::optional(whole->constant_term()) : std::nullopt;
}

std::optional<Polynomial> as_polynomial(const ClosedForm& form) {
  if (form.terms().empty()) {
    return Polynomial();
  }
  const bool plain = form.terms().size() == 1 && form.terms().begin()->first.terms().empty();
  return plain ? std::optional(form.terms().begin()->second) : std::nullopt;
}

ClosedForm scaled(const ClosedForm& form, const Real& factor) {
  ClosedForm result;
  for (const auto& [exponent, coefficient] : form.terms()) {
    result += ClosedForm(factor * coefficient, exponent);
  }
  return result;
}

Quotient divide(const ClosedForm& numerator, const ClosedForm& denominator) {
  if (denominator.terms().empty()) {
    throw std::domain_error("a division by zero");
  }
  const auto& [shift, divisor] = *denominator.terms().begin();
  if (numerator.terms().empty() || denominator == ClosedForm(Real(1))) {
    return {numerator};
  }
  if (denominator.terms().size() > 1 || !divisor.is_constant()) {
    return {numerator, denominator};
  }
  const Real factor = Real(1) / divisor.constant_term();
  Quotient result;
  for (const auto& [exponent, coefficient] : numerator.terms()) {
    result.numerator += ClosedForm(factor * coefficient, exponent - shift);
  }
  return result;
}

Quotient sum(const Quotient& left, const Quotient& right, Budget& budget) {
  if (left.denominator == right.denominator) {
    return divide(left.numerator + right.numerator, left.denominator);
  }
  return divide(product(left.numerator, right.denominator, budget) +
                    product(right.numerator, left.denominator, budget),
                product(left.denominator, right.denominator, budget));
}

Quotient product(const Quotient& left, const Quotient& right, Budget& budget) {
  if (const std::optional<Real> factor = right.constant()) {
    return divide(scaled(left.numerator, *factor), left.denominator);
  }
  if (left.numerator == right.denominator) {
    return divide(right.numerator, left.denominator);
  }
  if (right.numerator == left.denominator) {
    return divide(left.numerator, right.denominator);
  }
  return divide(product(left.numerator, right.numerator, budget),
                product(left.denominator, right.denominator, budget));
}

Quotient substitute(const Quotient& quotient, const Substitution& images, Budget& budget) {
  return {substitute(quotient.numerator, images, budget),
          substitute(quotient.denominator, images, budget)};
}

Quotient pin(const Quotient& quotient, const Box& box) {
  return {pin(quotient.numerator, box), pin(quotient.denominator, box)};
}

Real evaluate(const Quotient& quotient, const Point& point) {
  return evaluate(quotient.numerator, point) / evaluate(quotient.denominator, point);
}

ClosedForm excess_over(const Quotient& quotient, const Real& number) {
  return quotient.numerator - scaled(quotient.denominator, number);
}

}  // namespace aggcheck
