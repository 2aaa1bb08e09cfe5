// Factors of polynomials with integer coefficients. This is the engine's only door to FLINT.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "formulas/budget.hpp"
#include "formulas/syntax/rational.hpp"

namespace aggcheck::algebra {

/// The coefficient for each list of exponents. The lists have one length, which is not zero.
using IntegerPolynomial = std::map<std::vector<unsigned long>, Integer>;

/// The highest exponent that is factored.
inline constexpr long highest_factored_degree = 128;

struct IrreducibleFactors {
  /// Of the number that is left beside the factors.
  int sign = 1;
  std::vector<std::pair<IntegerPolynomial, long>> powers;
};

/// Nothing if the polynomial is too large. It must not be zero.
[[nodiscard]] std::optional<IrreducibleFactors> irreducible_factors(
    const IntegerPolynomial& polynomial, Budget& budget);

}  // namespace aggcheck::algebra
