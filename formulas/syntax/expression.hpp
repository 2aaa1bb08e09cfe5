// Arithmetic as it is written: a weight, an aggregator, or a formula of a report.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formulas/syntax/diagnostic.hpp"
#include "formulas/syntax/rational.hpp"

namespace aggcheck {

struct Expression {
  /// `a - b` is the sum of `a` and a negation, and `a / b` the product of `a` and a reciprocal,
  /// so a long chain does not nest. A weight has no kind after `sqrt`.
  enum class Kind {
    number,
    parameter,  ///< any name that stands for a number, such as `w` or `n1`
    sum,
    product,
    negation,
    reciprocal,
    log,
    exp,
    sqrt,
    power,  ///< the base and the exponent
    call,   ///< the function `parameter`, such as `sigmoid`, of the operands
    infix,  ///< the comparison or connective `parameter`, such as `<=` or `and`, between two
            ///< operands
  };

  Kind kind = Kind::number;
  Rational number = 0;
  std::string parameter;
  std::vector<Expression> operands;
  Span span;
};

/// The value of an expression made of numbers and `+ - * /` alone, unless it is undefined or huge.
[[nodiscard]] std::optional<Rational> rational_value(const Expression& expression);

[[nodiscard]] Expression applied(Expression::Kind kind, Expression operand, Span span);

/// One end of a parameter's range.
struct Bound {
  Rational value;
  bool included = false;
};

/// A symbolic weight: `#param alpha in (0,1)`. A missing bound is infinite.
struct Parameter {
  std::string name;
  std::optional<Bound> lower;
  std::optional<Bound> upper;
  Span span;
};

}  // namespace aggcheck
