// Balls around exact numbers.
#pragma once

#include "formulas/numbers/ball.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck::numbers {

/// In bits.
constexpr long quick_precision = 256;
constexpr long highest_precision = 65'536;

/// The ball encloses everything if a parameter has no value.
[[nodiscard]] Ball enclose_at(const Real& value, const Valuation& values, long precision);

/// The sign of a number without parameters, if a ball of at most this precision shows it.
[[nodiscard]] std::optional<int> sign_by_balls(const Real& value, long precision);

/// The samples of the number's parameters; one empty valuation if it has none.
[[nodiscard]] const std::vector<Valuation>& samples_of(const Real& value);

/// The first sample at which a cheap ball excludes zero, or null.
[[nodiscard]] const Valuation* plainly_nonzero_at(const Real& value);
[[nodiscard]] inline bool is_plainly_nonzero(const Real& value) {
  return plainly_nonzero_at(value) != nullptr;
}

}  // namespace aggcheck::numbers
