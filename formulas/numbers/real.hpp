// Exact real numbers, built from rationals and parameters by arithmetic, exp, log and sqrt.
#pragma once

#include <compare>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "formulas/syntax/expression.hpp"
#include "formulas/syntax/rational.hpp"

namespace aggcheck {

namespace numbers {
struct Terms;
struct Form;
}  // namespace numbers

/// An immutable sum of monomials with rational coefficients. Powers stay factored, so
/// `exp(10^18 * log(2))` is small. Operations throw BudgetExceeded rather than grow without bound,
/// and std::domain_error if they notice that a precondition fails. Numbers with parameters combine
/// only if they come from one Weights.
class Real {
 public:
  Real();
  Real(const Rational& value);  // NOLINT(google-explicit-constructor)
  Real(int value);              // NOLINT(google-explicit-constructor)

  /// The value, if the form is a plain rational.
  [[nodiscard]] std::optional<Rational> rational() const;

  /// The number as a combination of monomials with coefficient one, in a fixed order.
  [[nodiscard]] std::vector<std::pair<Real, Rational>> summands() const;

  [[nodiscard]] bool has_parameters() const;

  /// A fixed order on forms, the same in every run. Equal forms are equal numbers, but equal
  /// numbers can have different forms: only `is_zero` tells numbers apart.
  friend std::strong_ordering operator<=>(const Real& left, const Real& right);
  friend bool operator==(const Real& left, const Real& right);

 private:
  friend struct numbers::Form;

  Rational constant_;
  /// Null for a plain rational.
  std::shared_ptr<const numbers::Terms> terms_;
};

[[nodiscard]] Real operator+(const Real& left, const Real& right);
[[nodiscard]] Real operator-(const Real& left, const Real& right);
[[nodiscard]] Real operator-(const Real& value);
[[nodiscard]] Real operator*(const Real& left, const Real& right);
/// The divisor must not be zero.
[[nodiscard]] Real operator/(const Real& left, const Real& right);
/// The base must not be zero if the exponent is negative. The power is multiplied out.
[[nodiscard]] Real power(const Real& base, long exponent);
/// The sum of many terms, in time near their total length.
[[nodiscard]] Real sum(const std::vector<Real>& terms);
[[nodiscard]] Real exp(const Real& value);
/// The argument must be positive.
[[nodiscard]] Real log(const Real& value);
/// The argument must not be negative.
[[nodiscard]] Real sqrt(const Real& value);

/// The same number, in a shorter form if expanding and cancelling finds one.
[[nodiscard]] Real simplify(const Real& value);

/// A weight with this value. Evaluating it gives a number that `is_zero` proves equal.
[[nodiscard]] Expression to_expression(const Real& value);
[[nodiscard]] std::string to_string(const Real& value);

}  // namespace aggcheck
