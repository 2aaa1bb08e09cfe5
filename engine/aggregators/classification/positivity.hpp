// Proofs that a closed form keeps its sign where both of its variables are zero or more.
#pragma once

#include "engine/aggregators/classification/value.hpp"
#include "formulas/numbers/signs.hpp"

namespace aggcheck::aggregators {

using numbers::Signs;

/// The signs that a sum or a product can have.
[[nodiscard]] Signs signs_of_sum(const Signs& left, const Signs& right);
[[nodiscard]] Signs signs_of_product(const Signs& left, const Signs& right);

/// A form with the same sign everywhere: a polynomial, if the form has one term, or two terms with
/// constant coefficients.
[[nodiscard]] ClosedForm with_same_sign(const ClosedForm& form);

/// Holds each sign that the form takes, and perhaps others. A form in one variable is proved to
/// have its final sign once the variable is shifted far enough.
[[nodiscard]] Signs signs_from_zero_on(const ClosedForm& form, Budget& budget);

}  // namespace aggcheck::aggregators
