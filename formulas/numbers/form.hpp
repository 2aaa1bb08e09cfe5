// The inside of a Real, for the files of this folder only.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "formulas/numbers/zero_test.hpp"

namespace aggcheck::numbers {

/// Values of all the parameters, in range, at which all the weights are defined.
using Samples = std::vector<Valuation>;

/// What is remembered about each part of a form, so that no walk is needed to learn it.
struct Measure {
  /// About the number of machine words that the part would take if nothing were shared.
  std::size_t size = 0;
  int depth = 0;
  /// Null without parameters. The parameter's atom keeps the samples alive.
  const Samples* samples = nullptr;
};

/// A number that arithmetic treats as a symbol.
struct Atom {
  enum class Kind {
    parameter,
    /// Of a positive argument.
    log,
    /// Of an argument that is not negative, but may be zero. Its power is always one.
    root,
    /// The argument itself, a sum that is not zero. Its power is always negative.
    divisor
  };

  Kind kind = Kind::parameter;
  Real argument;
  Parameter parameter;
  std::shared_ptr<const Samples> samples;
};
using AtomPtr = std::shared_ptr<const Atom>;

struct Factor {
  AtomPtr atom;
  long power = 1;
};

/// The product of the factors, which are sorted by atom, and of exp(exponent).
struct Monomial {
  std::vector<Factor> factors;
  Real exponent;
  Measure measure;

  [[nodiscard]] bool is_one() const { return factors.empty() && exponent == Real(); }
};

struct Term {
  Rational coefficient;
  std::shared_ptr<const Monomial> monomial;
};

/// Sorted by monomial, with no coefficient zero and no monomial one.
struct Terms {
  std::vector<Term> list;
  Measure measure;
};

/// Takes a Real apart and puts one together.
struct Form {
  [[nodiscard]] static const Rational& constant(const Real& value) { return value.constant_; }
  /// All the terms but the constant.
  [[nodiscard]] static const std::vector<Term>& terms(const Real& value);
  [[nodiscard]] static Measure measure(const Real& value);
  /// The terms must be as `Terms` describes. Throws BudgetExceeded if the result is too large.
  [[nodiscard]] static Real make(const Rational& constant, std::vector<Term> terms);
  [[nodiscard]] static Real with_constant(Real value, const Rational& constant) {
    value.constant_ = constant;
    return value;
  }
};

/// The orders are lexicographic in the powers and coefficients, so multiplying two monomials by a
/// third keeps their order.
[[nodiscard]] int order(const Atom& left, const Atom& right);
[[nodiscard]] int order(const Monomial& left, const Monomial& right);
[[nodiscard]] int order(const Real& left, const Real& right);

struct AtomOrder {
  bool operator()(const AtomPtr& left, const AtomPtr& right) const {
    return order(*left, *right) < 0;
  }
};

[[nodiscard]] std::size_t term_count(const Real& value);
/// All the terms, beginning with the constant unless it is zero.
[[nodiscard]] std::vector<Term> all_terms(const Real& value);

[[nodiscard]] Real as_real(const Term& term);
/// The product as it stands, which must need no rewriting; see `normal_form`.
[[nodiscard]] Real as_real(const Rational& coefficient, Monomial monomial);
[[nodiscard]] Real as_real(const AtomPtr& atom);
[[nodiscard]] AtomPtr make_atom(Atom::Kind kind, const Real& argument);

/// If the term is a rational multiple of log(s), then s; otherwise null.
[[nodiscard]] const Real* log_argument(const Term& term);
/// The same, if s is an integer.
[[nodiscard]] std::optional<Integer> integer_log_argument(const Term& term);
/// The terms that are rational multiples of the log of something other than an integer.
[[nodiscard]] std::vector<Term> compound_logs(const Real& value);

}  // namespace aggcheck::numbers
