// Sums of polynomials times product forms: what g is on a cell.
#pragma once

#include <map>

#include "engine/algebra/expansion.hpp"

namespace aggcheck {

/// A sum of terms `coefficient * exp(exponent)`, both polynomials in the counts.
class ClosedForm {
 public:
  /// The coefficient for each exponent. No exponent has a constant term.
  using Terms = std::map<Polynomial, Polynomial>;

  ClosedForm() = default;
  explicit ClosedForm(const Polynomial& coefficient, const Polynomial& exponent = {});
  explicit ClosedForm(const Real& constant) : ClosedForm(Polynomial(constant)) {}

  [[nodiscard]] const Terms& terms() const { return terms_; }
  /// A measure of the work that arithmetic on it takes.
  [[nodiscard]] std::size_t length() const;
  [[nodiscard]] bool mentions(AxisId axis) const;

  ClosedForm& operator+=(const ClosedForm& other);

  /// A fixed order on forms, as for Real.
  friend auto operator<=>(const ClosedForm&, const ClosedForm&) = default;

 private:
  Terms terms_;
};

[[nodiscard]] ClosedForm exponential(const Polynomial& exponent);
[[nodiscard]] ClosedForm operator+(ClosedForm left, const ClosedForm& right);
[[nodiscard]] ClosedForm operator-(ClosedForm left, const ClosedForm& right);
[[nodiscard]] ClosedForm product(const ClosedForm& left, const ClosedForm& right, Budget& budget);
[[nodiscard]] ClosedForm substitute(const ClosedForm& form, const Substitution& images,
                                    Budget& budget);

/// Replaces each axis to which the box gives a single value by that value.
[[nodiscard]] ClosedForm pin(const ClosedForm& form, const Box& box);
[[nodiscard]] Real evaluate(const ClosedForm& form, const Point& point);

}  // namespace aggcheck
