// Integers and fractions of any length.
#pragma once

#include <cln/integer.h>
#include <cln/rational.h>

#include <optional>
#include <string>
#include <string_view>

namespace aggcheck {

using Integer = cln::cl_I;
using Rational = cln::cl_RA;

/// "-3/4", or "5" for an integer.
[[nodiscard]] std::string to_string(const Rational& value);

/// The number that a decimal such as `-1.5e-3`, `.5` or `2.` spells; nothing for any other text.
/// Throws BudgetExceeded when it has too many digits or too large an exponent.
[[nodiscard]] std::optional<Rational> parse_decimal(std::string_view text);

/// The exact decimal spelling, such as "0.125" or "1e-40", if there is one.
[[nodiscard]] std::optional<std::string> exact_decimal(const Rational& value);

/// A fraction with the least denominator from `low` to `high`, where `low <= high`.
[[nodiscard]] Rational simplest_between(const Rational& low, const Rational& high);

/// The bits of the numerator and of the denominator together.
[[nodiscard]] std::size_t bit_length(const Rational& value);

}  // namespace aggcheck
