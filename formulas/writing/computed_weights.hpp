// Weights that another tool works out itself, in doubles.
#pragma once

#include <string>

#include "formulas/syntax/dialect.hpp"
#include "formulas/syntax/expression.hpp"

namespace aggcheck {

/// Of an exponential that a double can hold.
inline constexpr long max_double_exponent = 700;

/// Whether a number without parameters is beyond that, on either side.
[[nodiscard]] bool is_huge_exponent(const Expression& expression);

/// Whether pracmln or ProbCog can work the weight out. Only pracmln is known to have exp and sqrt.
[[nodiscard]] bool is_computable(const Expression& weight, const Dialect& dialect);

/// The weight as those two read it.
[[nodiscard]] std::string python_expression(const Expression& weight);

}  // namespace aggcheck
