// The numbers of the counter: exact while they are short, and balls after that.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "formulas/numbers/ball.hpp"

namespace aggcheck {

/// The precision of a count with parameters, which no ball encloses. Its numbers stay exact.
inline constexpr long symbolic_precision = 0;

class Quantity {
 public:
  Quantity(Real exact, long precision) : exact_(std::move(exact)), precision_(precision) {}
  Quantity(Ball ball, long precision) : ball_(std::move(ball)), precision_(precision) {}

  [[nodiscard]] const std::optional<Real>& exact() const { return exact_; }
  [[nodiscard]] Ball ball() const { return exact_ ? enclose(*exact_, precision_) : ball_; }
  [[nodiscard]] long precision() const { return precision_; }

  Quantity& operator+=(const Quantity& other);
  Quantity& operator*=(const Quantity& other);
  /// The divisor must not be zero.
  Quantity& operator/=(const Quantity& other);

 private:
  std::optional<Real> exact_;
  Ball ball_;
  long precision_;
};

[[nodiscard]] Quantity operator*(Quantity left, const Quantity& right);
[[nodiscard]] Quantity operator/(Quantity left, const Quantity& right);
[[nodiscard]] Quantity added_up(std::vector<Quantity> terms, long precision);

/// True only for a zero that needs no further proof.
[[nodiscard]] bool vanishes(const Ball& number);
[[nodiscard]] bool vanishes(const Quantity& number);

/// The exponent is not negative, and zero to the power of zero is one.
[[nodiscard]] Ball to_power(const Ball& base, const Integer& exponent);
[[nodiscard]] Quantity to_power(const Quantity& base, const Integer& exponent);

/// The exponent may be negative.
[[nodiscard]] Quantity two_to_the(const Integer& exponent, long precision);

/// The number of ways to choose `k` of `n`.
[[nodiscard]] Integer subsets(std::uint64_t n, std::uint64_t k);
[[nodiscard]] Quantity subsets(std::uint64_t n, std::uint64_t k, long precision);

}  // namespace aggcheck
