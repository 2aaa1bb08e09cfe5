// Logarithms of integers, made independent without factoring.
#pragma once

#include <vector>

#include "formulas/numbers/form.hpp"

namespace aggcheck::numbers {

/// The log of a positive integer, split over the small primes.
[[nodiscard]] Real integer_log(const Integer& value);

/// Pairwise coprime integers, none a perfect power, of whose powers each value is a product.
/// The values are arguments of the logs that `integer_log` makes.
[[nodiscard]] std::vector<Integer> coprime_basis(std::vector<Integer> values);

/// The log of a product of powers of the basis, as a combination of the logs of the basis.
[[nodiscard]] Real log_over(const std::vector<Integer>& basis, Integer value);

}  // namespace aggcheck::numbers
