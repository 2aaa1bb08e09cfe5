// Polynomials and closed forms by balls. The coefficients are enclosed once, for many points. No
// exact number is built at a point, so none can be too long.
#pragma once

#include <utility>
#include <vector>

#include "engine/algebra/closed_form.hpp"
#include "formulas/numbers/ball.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {

class EnclosedPolynomial {
 public:
  /// Each parameter needs a value.
  EnclosedPolynomial(const Polynomial& polynomial, long precision, const Valuation& values = {});

  [[nodiscard]] Ball at(const Point& point) const;
  /// How many multiplications a point takes.
  [[nodiscard]] std::uint64_t steps() const { return steps_; }

 private:
  std::vector<std::pair<Powers, Ball>> terms_;
  std::uint64_t steps_ = 0;
};

class EnclosedForm {
 public:
  EnclosedForm(const ClosedForm& form, long precision, const Valuation& values = {});

  [[nodiscard]] Ball at(const Point& point) const;
  [[nodiscard]] std::uint64_t steps() const { return steps_; }

 private:
  std::vector<std::pair<EnclosedPolynomial, EnclosedPolynomial>> terms_;
  std::uint64_t steps_ = 0;
};

/// At one point, for a form without parameters.
[[nodiscard]] Ball enclose(const ClosedForm& form, const Point& point, long precision,
                           Budget& budget);

}  // namespace aggcheck
