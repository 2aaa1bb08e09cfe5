// Expressions built from their parts.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formulas/syntax/expression.hpp"

namespace aggcheck::build {

[[nodiscard]] Expression name(std::string text);
/// A number that keeps the digits it is given, such as a rounded "-1.25e+20".
[[nodiscard]] Expression numeral(const std::string& digits);
[[nodiscard]] Expression numeral(std::uint64_t value);

/// A lone factor stands for itself, and none for one.
[[nodiscard]] Expression product(std::vector<Expression> factors);
[[nodiscard]] Expression quotient(Expression above, Expression below);
[[nodiscard]] Expression power(Expression base, Expression exponent);
[[nodiscard]] Expression call(std::string function, std::vector<Expression> arguments);
/// C(n,k).
[[nodiscard]] Expression binomial(Expression n, Expression k);
/// theta[b,k].
[[nodiscard]] Expression indexed(std::string base, std::vector<Expression> indices);

/// The operands with the sign between them, set apart by spaces: "a + b - c", "1 <= n <= 2",
/// "a, b". A lone operand stands for itself.
[[nodiscard]] Expression infix(std::string sign, std::vector<Expression> operands);

/// The functions that stand for those two notations. No user can write their names.
inline constexpr std::string_view binomial_function = "()";
inline constexpr std::string_view index_function = "[]";

}  // namespace aggcheck::build
