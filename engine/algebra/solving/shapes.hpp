// An exact number seen as a polynomial: in all of its symbols, to factor it, or in the one piece
// that holds an unknown, to solve for that. Every result is an identity where the number is
// defined.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formulas/budget.hpp"
#include "formulas/numbers/real.hpp"

namespace aggcheck::algebra {

/// A number as `sign` times a positive number times the powers. Zero has the sign 0.
struct Factorisation {
  int sign = 1;
  std::map<Real, long> powers;
};

/// The factors are irreducible unless the number is very large, or its constants are related.
[[nodiscard]] Factorisation factorisation_of(const Real& value, Budget& budget);

/// The piece of a number through which it depends on an unknown.
struct Kernel {
  enum class Kind { itself, exp, log, root };

  Kind kind = Kind::itself;
  /// Of the function; for `itself`, the unknown.
  Real argument;
  Real value;
};

/// The coefficient of each power. None has the form zero.
using Coefficients = std::map<long, Real>;

struct KernelPolynomials {
  Kernel kernel;
  std::vector<Coefficients> polynomials;
};

/// Each number, up to a positive factor, as a polynomial in one kernel whose coefficients are free
/// of the unknown. Nothing if there is no such kernel, as in `w + exp(w)`.
[[nodiscard]] std::optional<KernelPolynomials> in_one_kernel(const std::vector<Real>& values,
                                                             const std::string& unknown);

[[nodiscard]] Real value_at(const Coefficients& polynomial, const Real& point);

/// Whether a term is a rational multiple of the log of something with parameters.
[[nodiscard]] bool has_logs(const Real& value);

/// For a number that has such terms, one without them that is zero at the same places.
[[nodiscard]] std::optional<Real> without_logs(const Real& value);

/// The sum of the terms that have one square root, the same in all, of something with parameters.
/// Zero if there is none.
[[nodiscard]] Real terms_with_root(const Real& value);

/// The number with each of these parameters replaced. It must be defined there.
[[nodiscard]] Real with_parameters(const Real& value, const std::map<std::string, Real>& values);

/// A measure of how hard a number is to read and to work with.
[[nodiscard]] std::size_t bulk(const Real& value);

}  // namespace aggcheck::algebra
