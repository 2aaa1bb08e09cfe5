// Polynomials in the counts, with exact real coefficients.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "engine/algebra/box.hpp"
#include "formulas/numbers/real.hpp"

namespace aggcheck {

/// A positive exponent for each of some axes, which ascend.
using Powers = std::vector<std::pair<AxisId, std::uint32_t>>;

class Polynomial {
 public:
  using Terms = std::map<Powers, Real>;

  Polynomial() = default;
  explicit Polynomial(const Real& constant);
  /// Drops the terms whose coefficient has the form zero.
  explicit Polynomial(Terms terms);
  [[nodiscard]] static Polynomial variable(AxisId axis);

  [[nodiscard]] const Terms& terms() const { return terms_; }
  /// A measure of the work that arithmetic on it takes.
  [[nodiscard]] std::size_t length() const { return terms_.size(); }
  [[nodiscard]] Real constant_term() const;
  [[nodiscard]] bool is_constant() const;
  [[nodiscard]] std::uint32_t degree() const;
  [[nodiscard]] bool mentions(AxisId axis) const;

  /// A fixed order on forms, as for Real.
  friend auto operator<=>(const Polynomial&, const Polynomial&) = default;

 private:
  Terms terms_;
};

[[nodiscard]] Polynomial operator+(const Polynomial& left, const Polynomial& right);
[[nodiscard]] Polynomial operator-(const Polynomial& left, const Polynomial& right);
[[nodiscard]] Polynomial operator*(const Real& factor, const Polynomial& polynomial);

/// The sum of many, in time near their total length.
[[nodiscard]] Polynomial sum(const std::vector<Polynomial>& polynomials);

/// Replaces each axis to which the box gives a single value by that value.
[[nodiscard]] Polynomial pin(const Polynomial& polynomial, const Box& box);
[[nodiscard]] Real evaluate(const Polynomial& polynomial, const Point& point);

/// n (n - 1) ... (n - k + 1): the ways to give k variables distinct individuals of one type.
[[nodiscard]] Polynomial falling_factorial(AxisId axis, std::uint32_t k, Budget& budget);

/// The coefficients of the products of C(n, k), which for a log-weight are the logs of the thetas.
[[nodiscard]] Polynomial::Terms binomial_coefficients(const Polynomial& polynomial, Budget& budget);

}  // namespace aggcheck
