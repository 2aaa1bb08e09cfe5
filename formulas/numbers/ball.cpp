#include "formulas/numbers/ball.hpp"

#include <algorithm>
#include <new>
#include <vector>

#if __has_include(<flint/arb.h>)
#include <flint/arb.h>
#include <flint/fmpz.h>
#else
#include <arb.h>
#endif

namespace aggcheck {

struct BallAccess {
  static_assert(sizeof(arb_struct) <= sizeof(Ball::storage_) && alignof(arb_struct) <= 8);

  static void start(Ball& ball) { arb_init(new (ball.storage_.data()) arb_struct); }

  static arb_ptr arb(Ball& ball) {
    return std::launder(reinterpret_cast<arb_ptr>(ball.storage_.data()));
  }
  static arb_srcptr arb(const Ball& ball) {
    return std::launder(reinterpret_cast<arb_srcptr>(ball.storage_.data()));
  }

  template <typename Operation>
  static Ball& update(Ball& left, const Ball& right, Operation operation) {
    left.precision_ = std::max(left.precision_, right.precision_);
    operation(arb(left), arb(left), arb(right), left.precision_);
    return left;
  }

  template <typename Function>
  static Ball apply(const Ball& value, Function function) {
    Ball result(value);
    function(arb(result), arb(value), value.precision_);
    return result;
  }
};

namespace {

arb_ptr arb(Ball& ball) {
  return BallAccess::arb(ball);
}
arb_srcptr arb(const Ball& ball) {
  return BallAccess::arb(ball);
}

void set_exactly(arb_ptr target, const Integer& value) {
  if (cln::integer_length(value) < FLINT_BITS) {
    arb_set_si(target, cln::cl_I_to_long(value));
    return;
  }
  const Integer size = cln::abs(value);
  std::vector<ulong> limbs;
  for (std::size_t bit = 0; bit < cln::integer_length(size); bit += FLINT_BITS) {
    limbs.push_back(cln::cl_I_to_ulong(cln::ldb(size, cln::cl_byte(FLINT_BITS, bit))));
  }
  fmpz_t whole;
  fmpz_init(whole);
  fmpz_set_ui_array(whole, limbs.data(), static_cast<slong>(limbs.size()));
  arb_set_fmpz(target, whole);
  fmpz_clear(whole);
  if (cln::minusp(value)) {
    arb_neg(target, target);
  }
}

std::string without_trailing_zeros(const std::string& text) {
  const std::size_t exponent = std::min(text.find('e'), text.size());
  std::string digits = text.substr(0, exponent);
  if (digits.find('.') != std::string::npos) {
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.back() == '.') {
      digits.pop_back();
    }
  }
  return digits + text.substr(exponent);
}

}  // namespace

Ball::Ball(const Rational& value, long precision) : precision_(precision) {
  BallAccess::start(*this);
  set_exactly(arb(*this), cln::numerator(value));
  if (cln::denominator(value) != 1) {
    *this /= Ball(cln::denominator(value), precision);
  }
}

Ball::Ball(const Ball& other) : precision_(other.precision_) {
  BallAccess::start(*this);
  arb_set(arb(*this), arb(other));
}

Ball::Ball(Ball&& other) noexcept : precision_(other.precision_) {
  BallAccess::start(*this);
  arb_swap(arb(*this), arb(other));
}

Ball& Ball::operator=(const Ball& other) {
  if (this != &other) {
    arb_set(arb(*this), arb(other));
    precision_ = other.precision_;
  }
  return *this;
}

Ball& Ball::operator=(Ball&& other) noexcept {
  arb_swap(arb(*this), arb(other));
  precision_ = other.precision_;
  return *this;
}

Ball::~Ball() {
  arb_clear(arb(*this));
}

Ball& Ball::operator+=(const Ball& other) {
  return BallAccess::update(*this, other, arb_add);
}
Ball& Ball::operator-=(const Ball& other) {
  return BallAccess::update(*this, other, arb_sub);
}
Ball& Ball::operator*=(const Ball& other) {
  return BallAccess::update(*this, other, arb_mul);
}

Ball& Ball::operator/=(const Ball& other) {
  // Arb may answer with the whole line, which a later factor of zero would make a number again.
  if (!BallAccess::update(*this, other, arb_div).is_finite()) {
    arb_indeterminate(arb(*this));
  }
  return *this;
}

Ball& Ball::operator*=(unsigned long factor) {
  arb_mul_ui(arb(*this), arb(*this), factor, precision_);
  return *this;
}

Ball& Ball::operator/=(unsigned long divisor) {
  arb_div_ui(arb(*this), arb(*this), divisor, precision_);
  return *this;
}

bool Ball::is_finite() const {
  return arb_is_finite(arb(*this)) != 0;
}

std::optional<int> Ball::sign() const {
  if (!is_finite() || arb_contains_zero(arb(*this)) != 0) {
    return std::nullopt;
  }
  return arb_is_positive(arb(*this)) != 0 ? 1 : -1;
}

bool Ball::is_exactly_zero() const {
  return arb_is_zero(arb(*this)) != 0;
}

std::optional<std::string> Ball::decimal(int digits) const {
  if (is_exactly_zero()) {
    return "0";
  }
  // Rounding the midpoint costs half a unit; these bits keep the radius below a quarter.
  const long needed_bits = 10L * digits / 3 + 4;
  if (!sign() || arb_rel_accuracy_bits(arb(*this)) < needed_bits) {
    return std::nullopt;
  }
  Ball midpoint;
  arb_get_mid_arb(arb(midpoint), arb(*this));
  char* const written = arb_get_str(arb(midpoint), digits, ARB_STR_NO_RADIUS);
  const std::string text = written;
  flint_free(written);
  return without_trailing_zeros(text);
}

double Ball::approximate() const {
  return arf_get_d(arb_midref(arb(*this)), ARF_RND_NEAR);
}

Ball operator+(Ball left, const Ball& right) {
  return std::move(left += right);
}
Ball operator-(Ball left, const Ball& right) {
  return std::move(left -= right);
}
Ball operator*(Ball left, const Ball& right) {
  return std::move(left *= right);
}
Ball operator/(Ball left, const Ball& right) {
  return std::move(left /= right);
}

Ball exp(const Ball& value) {
  return BallAccess::apply(value, arb_exp);
}
Ball log(const Ball& value) {
  return BallAccess::apply(value, arb_log);
}
Ball sqrt(const Ball& value) {
  return BallAccess::apply(value, arb_sqrt);
}

Ball power(const Ball& base, long exponent) {
  Ball result = BallAccess::apply(base, [exponent](arb_ptr to, arb_srcptr from, slong precision) {
    arb_pow_ui(to, from, static_cast<ulong>(std::abs(exponent)), precision);
  });
  if (exponent < 0) {
    return Ball(1) / result;
  }
  return result;
}

Ball log_gamma(const Ball& value) {
  return BallAccess::apply(value, arb_lgamma);
}

Ball hull(const Ball& left, const Ball& right) {
  Ball result(left);
  return std::move(BallAccess::update(result, right, arb_union));
}

Ball max(const Ball& left, const Ball& right) {
  Ball result(left);
  return std::move(BallAccess::update(result, right, arb_max));
}

Ball min(const Ball& left, const Ball& right) {
  Ball result(left);
  return std::move(BallAccess::update(result, right, arb_min));
}

}  // namespace aggcheck
