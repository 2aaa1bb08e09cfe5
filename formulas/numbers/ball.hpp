// Ball arithmetic: enclosures that prove signs and give decimals whose digits are right.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "formulas/numbers/real.hpp"

namespace aggcheck {

/// A midpoint and a radius that enclose a real number. A result has the greater precision of its
/// operands. After an undefined operation a ball encloses everything.
class Ball {
 public:
  explicit Ball(const Rational& value = 0, long precision = 64);
  Ball(const Ball& other);
  Ball(Ball&& other) noexcept;
  Ball& operator=(const Ball& other);
  Ball& operator=(Ball&& other) noexcept;
  ~Ball();

  Ball& operator+=(const Ball& other);
  Ball& operator-=(const Ball& other);
  Ball& operator*=(const Ball& other);
  Ball& operator/=(const Ball& other);
  Ball& operator*=(unsigned long factor);
  Ball& operator/=(unsigned long divisor);

  /// -1 or 1 if zero is outside the ball.
  [[nodiscard]] std::optional<int> sign() const;

  /// Whether zero is all that the ball holds.
  [[nodiscard]] bool is_exactly_zero() const;

  /// The number rounded to `digits` significant digits, without trailing zeros ("0.5", "35.373",
  /// "1.2e+4000"), if the ball is narrow enough for the error to be below one unit in the last.
  [[nodiscard]] std::optional<std::string> decimal(int digits) const;

  /// The midpoint, for reports and guesses only. It overflows to infinity.
  [[nodiscard]] double approximate() const;

  /// False after an undefined operation, and for a number too large to enclose.
  [[nodiscard]] bool is_finite() const;

 private:
  friend struct BallAccess;

  /// Room for Arb's ball, whose header defines macros and so stays in one source file.
  alignas(8) std::array<std::byte, 48> storage_;
  long precision_;
};

[[nodiscard]] Ball operator+(Ball left, const Ball& right);
[[nodiscard]] Ball operator-(Ball left, const Ball& right);
[[nodiscard]] Ball operator*(Ball left, const Ball& right);
[[nodiscard]] Ball operator/(Ball left, const Ball& right);
[[nodiscard]] Ball exp(const Ball& value);
[[nodiscard]] Ball log(const Ball& value);
[[nodiscard]] Ball sqrt(const Ball& value);
[[nodiscard]] Ball power(const Ball& base, long exponent);
[[nodiscard]] Ball max(const Ball& left, const Ball& right);
[[nodiscard]] Ball min(const Ball& left, const Ball& right);
[[nodiscard]] Ball log_gamma(const Ball& value);
/// Encloses both balls and all that lies between them.
[[nodiscard]] Ball hull(const Ball& left, const Ball& right);

/// Encloses a number without parameters.
[[nodiscard]] Ball enclose(const Real& value, long precision);

/// The decimal of a number without parameters, at whatever precision it takes; "0" for a proved
/// zero. Nothing if the limit of precision does not suffice.
[[nodiscard]] std::optional<std::string> decimal(const Real& value, int digits = 6);

}  // namespace aggcheck
