// Polynomials, closed forms and cells as text, in the syntax of aggregator expressions.
#pragma once

#include <string>
#include <vector>

#include "engine/algebra/closed_form.hpp"

namespace aggcheck {

/// What each axis is called.
using AxisNames = std::vector<std::string>;

/// Brackets the text if one of the operators occurs in it outside all brackets, after its start.
[[nodiscard]] std::string bracketed(const std::string& text, std::string_view operators);

/// "1 + 2*n0 - n1^2", with the terms in order of degree.
[[nodiscard]] std::string to_string(const Polynomial& polynomial, const AxisNames& names);

/// "1 + n*2^n1 + exp(0.3*n)".
[[nodiscard]] std::string to_string(const ClosedForm& form, const AxisNames& names);

/// "n0 = 0, 1 <= n1 <= 2". Axes with no limit or no name are left out, so it may be empty.
[[nodiscard]] std::string to_string(const Box& cell, const AxisNames& names);

}  // namespace aggcheck
