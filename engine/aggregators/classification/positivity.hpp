// Proofs that a closed form keeps its sign where both of its variables are zero or more.
#pragma once

#include "engine/algebra/quotient.hpp"
#include "formulas/numbers/sign_arithmetic.hpp"

namespace aggcheck::aggregators {

using numbers::Signs;

/// A form with the same sign everywhere: a polynomial, if the form has one term, or two terms with
/// constant coefficients.
[[nodiscard]] ClosedForm with_same_sign(const ClosedForm& form);

/// Holds each sign that the form takes, and perhaps others. A form in one variable is proved to
/// have its final sign once the variable is shifted far enough.
[[nodiscard]] Signs signs_from_zero_on(const ClosedForm& form, Budget& budget);

}  // namespace aggcheck::aggregators
