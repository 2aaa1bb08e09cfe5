// Monomials multiplied out, and sums written as products.
#pragma once

#include <optional>

#include "formulas/numbers/form.hpp"

namespace aggcheck::numbers {

/// How large a power may be multiplied out.
struct Reach {
  /// For a power of an integer.
  long bits;
  /// For one power of a sum, and for all those of a monomial together.
  long terms;
  long all_terms;
};
constexpr Reach everyday_reach{.bits = 4096, .terms = 17, .all_terms = 256};
constexpr Reach far_reach{.bits = 1L << 19, .terms = 600, .all_terms = 20'000};

[[nodiscard]] bool is_within(const Reach& reach, const Real& base, const Integer& exponent);

/// These add and subtract powers and exponents, and rewrite nothing.
[[nodiscard]] Monomial times(const Monomial& left, const Monomial& right);
[[nodiscard]] Monomial over(const Monomial& left, const Monomial& right);

/// The product, with the powers of roots and divisors put right, and with the whole part of each
/// power exp(q*log(s)) multiplied out if it is within reach.
[[nodiscard]] Real normal_form(const Rational& coefficient, Monomial monomial,
                               const Reach& reach = everyday_reach);

/// The least power of each atom and the least coefficient of each term of the exponents.
[[nodiscard]] Monomial common_monomial(const std::vector<Term>& terms);
[[nodiscard]] Real divide_terms(const std::vector<Term>& terms, const Monomial& divisor,
                                const Reach& reach = everyday_reach);

/// The positive rational by which the coefficients, not all zero, divide into coprime integers.
[[nodiscard]] Rational content_of(const std::vector<Term>& terms);

/// A number as content * common * primitive.
struct Factored {
  Rational content = 1;
  Monomial common;
  /// One, or a sum without denominators or a common factor, whose first coefficient is positive.
  Real primitive = 1;
};
/// The content is zero if the number turns out to be.
[[nodiscard]] Factored factor_out(const Real& value);

/// The quotient of two primitive sums, if a short long division leaves no remainder.
[[nodiscard]] std::optional<Real> exact_quotient(const Real& dividend, const Real& divisor);

}  // namespace aggcheck::numbers
