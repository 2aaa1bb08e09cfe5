#include "engine/algebra/enclosed.hpp"

namespace aggcheck {

EnclosedPolynomial::EnclosedPolynomial(const Polynomial& polynomial, long precision,
                                       const Valuation& values) {
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    const Real number = values.empty() ? coefficient : substitute(coefficient, values);
    terms_.emplace_back(powers, enclose(number, precision));
    for (const auto& [axis, exponent] : powers) {
      steps_ += exponent;
    }
  }
}

Ball EnclosedPolynomial::at(const Point& point) const {
  Ball total;
  for (const auto& [powers, coefficient] : terms_) {
    Ball term = coefficient;
    for (const auto& [axis, exponent] : powers) {
      for (std::uint32_t factor = 0; factor < exponent; ++factor) {
        term *= point[axis];
      }
    }
    total += term;
  }
  return total;
}

EnclosedForm::EnclosedForm(const ClosedForm& form, long precision, const Valuation& values) {
  for (const auto& [exponent, coefficient] : form.terms()) {
    terms_.emplace_back(EnclosedPolynomial(exponent, precision, values),
                        EnclosedPolynomial(coefficient, precision, values));
    steps_ += terms_.back().first.steps() + terms_.back().second.steps();
  }
}

Ball EnclosedForm::at(const Point& point) const {
  Ball total;
  for (const auto& [exponent, coefficient] : terms_) {
    total += coefficient.at(point) * exp(exponent.at(point));
  }
  return total;
}

Ball enclose(const ClosedForm& form, const Point& point, long precision, Budget& budget) {
  budget.spend(10 * form.length() * static_cast<std::uint64_t>(precision) / 128);
  return EnclosedForm(form, precision).at(point);
}

}  // namespace aggcheck
