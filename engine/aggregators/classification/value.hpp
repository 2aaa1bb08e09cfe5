// What an expression is on a region where all of its choices are settled.
#pragma once

#include "engine/aggregators/classification/region.hpp"
#include "engine/algebra/quotient.hpp"

namespace aggcheck::aggregators {

/// A quotient of closed forms in n0 and n1 wherever it can be. Others, such as `sqrt(n)`, stay
/// functions of quotients, of which less can be proved.
struct Value {
  enum class Kind {
    quotient,
    sum,      ///< of two operands; a constant comes second
    product,  ///< likewise
    power,    ///< of a positive base, with a constant exponent
    exp,
    log,
    sigmoid,
    unknown,
    undefined,
  };

  Kind kind = Kind::quotient;
  Quotient quotient;
  std::vector<Value> operands;
  /// Why it is undefined.
  Diagnostic fault;

  [[nodiscard]] bool is_quotient() const { return kind == Kind::quotient; }
  [[nodiscard]] std::optional<Polynomial> polynomial() const;
  [[nodiscard]] std::optional<Real> constant() const;
};

[[nodiscard]] Value constant_value(const Real& number);
[[nodiscard]] Value polynomial_value(const Polynomial& polynomial);

/// `kind` applied to operands in its domain. Nothing is known of the result if nothing is known of
/// an operand.
[[nodiscard]] Value apply(Value::Kind kind, std::vector<Value> operands, Budget& budget);

/// `value - number`.
[[nodiscard]] Value minus(const Value& value, const Real& number, Budget& budget);
[[nodiscard]] Value negated(const Value& value, Budget& budget);

/// The base need not be positive. The exponent is at least one.
[[nodiscard]] Value repeated_product(const Value& base, long exponent, Budget& budget);

/// The value with each count that is the same throughout the region replaced by its number.
[[nodiscard]] Value pinned(const Value& value, const Region& region, Budget& budget);

}  // namespace aggcheck::aggregators
