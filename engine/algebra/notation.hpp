// Polynomials, closed forms and cells as expressions, and as their text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/algebra/closed_form.hpp"
#include "formulas/syntax/expression_printer.hpp"

namespace aggcheck {

/// What each axis is called.
using AxisNames = std::vector<std::string>;

struct Quotient;

/// "1 + 2*n0 - n1^2", with the terms in order of degree.
[[nodiscard]] Expression to_expression(const Polynomial& polynomial, const AxisNames& names);
[[nodiscard]] std::string to_string(const Polynomial& polynomial, const AxisNames& names);

/// "1 + n*2^n1 + exp(0.3*n)".
[[nodiscard]] Expression to_expression(const ClosedForm& form, const AxisNames& names);
[[nodiscard]] std::string to_string(const ClosedForm& form, const AxisNames& names);

/// "(1 + n) / 2^n". A denominator of one is left out.
[[nodiscard]] Expression to_expression(const Quotient& quotient, const AxisNames& names);

/// "n0 = 0, 1 <= n1 <= 2". Axes with no limit or no name are left out, which may leave nothing.
[[nodiscard]] std::optional<Expression> to_expression(const Box& cell, const AxisNames& names);
[[nodiscard]] std::string to_string(const Box& cell, const AxisNames& names);

}  // namespace aggcheck
