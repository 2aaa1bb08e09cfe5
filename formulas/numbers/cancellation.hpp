// Proofs that a number is zero. Every step here is an identity; balls only choose what to try.
#pragma once

#include "formulas/numbers/real.hpp"

namespace aggcheck::numbers {

/// The same number, over a coprime basis, with powers that are near each other added up.
[[nodiscard]] Real reduced(const Real& value);

/// A number without denominators that is zero exactly where the given one is.
[[nodiscard]] Real cross_multiplied(const Real& value);

/// True only if the number is zero wherever it is defined. Never throws.
[[nodiscard]] bool cancels(const Real& value);

}  // namespace aggcheck::numbers
