// Quotients of closed forms: what a marginal is on a box of sizes, and an aggregator on a region.
#pragma once

#include <optional>

#include "engine/algebra/closed_form.hpp"

namespace aggcheck {

/// Common factors are not cancelled, so one function has many quotients.
struct Quotient {
  ClosedForm numerator;
  /// Positive at the points for which the quotient is meant.
  ClosedForm denominator{Real(1)};

  /// Whether the denominator is one.
  [[nodiscard]] bool is_whole() const { return denominator == ClosedForm(Real(1)); }
  [[nodiscard]] std::optional<Polynomial> polynomial() const;
  [[nodiscard]] std::optional<Real> constant() const;
  [[nodiscard]] std::size_t length() const { return numerator.length() + denominator.length(); }
  [[nodiscard]] bool mentions(AxisId axis) const {
    return numerator.mentions(axis) || denominator.mentions(axis);
  }

  /// A fixed order on forms, as for Real.
  friend auto operator<=>(const Quotient&, const Quotient&) = default;
};

/// The polynomial that a form without exponentials is.
[[nodiscard]] std::optional<Polynomial> as_polynomial(const ClosedForm& form);

/// `factor * form`.
[[nodiscard]] ClosedForm scaled(const ClosedForm& form, const Real& factor);

/// A denominator that is a constant times one exponential moves into the numerator. Throws
/// std::domain_error for one that has no terms.
[[nodiscard]] Quotient divide(const ClosedForm& numerator, const ClosedForm& denominator);

[[nodiscard]] Quotient sum(const Quotient& left, const Quotient& right, Budget& budget);
[[nodiscard]] Quotient product(const Quotient& left, const Quotient& right, Budget& budget);
[[nodiscard]] Quotient substitute(const Quotient& quotient, const Substitution& images,
                                  Budget& budget);
[[nodiscard]] Quotient pin(const Quotient& quotient, const Box& box);
[[nodiscard]] Real evaluate(const Quotient& quotient, const Point& point);

/// The numerator of `quotient - number`, over the same denominator.
[[nodiscard]] ClosedForm excess_over(const Quotient& quotient, const Real& number);

}  // namespace aggcheck
