#include "formulas/syntax/rational.hpp"

#include <cln/rational_io.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "formulas/budget.hpp"

namespace aggcheck {
namespace {

constexpr long max_digits = 10'000;
/// An exact decimal that would need more padding zeros than this gets an exponent.
constexpr long max_zeros = 15;

bool all_digits(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

/// Removes a leading sign; true if it was a minus.
bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) {
    text.remove_prefix(1);
  }
  return negative;
}

std::optional<long> parse_exponent(std::string_view text) {
  const bool negative = take_sign(text);
  if (text.empty() || !all_digits(text)) {
    return std::nullopt;
  }
  long size = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), size);
  if (parsed.ec != std::errc() || size > max_digits) {
    throw BudgetExceeded("digits", fmt::format("a number's exponent is beyond {}", max_digits));
  }
  return negative ? -size : size;
}

/// Spells `digits` times ten to the `exponent`.
std::string place_point(const std::string& digits, long exponent) {
  const long whole = static_cast<long>(digits.size()) + exponent;
  if (exponent > max_zeros || whole < -max_zeros) {
    const char* point = digits.size() > 1 ? "." : "";
    return fmt::format("{}{}{}e{}", digits.front(), point, digits.substr(1), whole - 1);
  }
  if (exponent >= 0) {
    return digits + std::string(static_cast<std::size_t>(exponent), '0');
  }
  if (whole <= 0) {
    return "0." + std::string(static_cast<std::size_t>(-whole), '0') + digits;
  }
  return std::string(digits).insert(static_cast<std::size_t>(whole), ".");
}

}  // namespace

std::string to_string(const Rational& value) {
  std::ostringstream text;
  cln::print_rational(text, 10, value);
  return text.str();
}

std::optional<Rational> parse_decimal(std::string_view text) {
  const bool negative = take_sign(text);
  const std::size_t mark = text.find_first_of("eE");
  const std::string_view mantissa = text.substr(0, mark);
  const std::size_t point = std::min(mantissa.find('.'), mantissa.size());
  const std::string_view fraction = mantissa.substr(std::min(point + 1, mantissa.size()));
  const std::string digits = std::string(mantissa.substr(0, point)).append(fraction);
  if (digits.empty() || !all_digits(digits)) {
    return std::nullopt;
  }
  const std::optional<long> exponent =
      mark == std::string_view::npos ? 0 : parse_exponent(text.substr(mark + 1));
  if (!exponent) {
    return std::nullopt;
  }
  if (static_cast<long>(digits.size()) > max_digits) {
    throw BudgetExceeded("digits", fmt::format("a number has more than {} digits", max_digits));
  }
  const Integer scale = *exponent - static_cast<long>(fraction.size());
  const Rational size = Integer(digits.c_str()) * cln::expt(Rational(10), scale);
  return negative ? -size : size;
}

std::optional<std::string> exact_decimal(const Rational& value) {
  if (cln::zerop(value)) {
    return "0";
  }
  // A denominator 2^a 5^b has more than max(a, b) bits, so that many places are enough.
  const auto places = static_cast<long>(cln::integer_length(cln::denominator(value)));
  const Rational scaled = cln::abs(value) * cln::expt(Rational(10), Integer(places));
  if (cln::denominator(scaled) != 1) {
    return std::nullopt;
  }
  std::string digits = to_string(scaled);
  const std::size_t significant = digits.find_last_not_of('0') + 1;
  const long exponent = static_cast<long>(digits.size() - significant) - places;
  digits.resize(significant);
  return (cln::minusp(value) ? "-" : "") + place_point(digits, exponent);
}

Rational simplest_between(const Rational& low, const Rational& high) {
  const Integer whole = cln::ceiling1(low);
  if (whole <= high) {
    return whole;
  }
  const Integer below = whole - 1;
  return below + 1 / simplest_between(1 / (high - below), 1 / (low - below));
}

std::size_t bit_length(const Rational& value) {
  return cln::integer_length(cln::numerator(value)) + cln::integer_length(cln::denominator(value));
}

}  // namespace aggcheck
