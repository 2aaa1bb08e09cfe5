// From a written weight to its value, and to what must hold for it to be defined.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "formulas/numbers/signs.hpp"
#include "formulas/syntax/expression.hpp"

namespace aggcheck::numbers {

/// What each parameter's name stands for.
using Bindings = std::map<std::string, Real>;

/// A reciprocal, log or root asks that its operand have certain signs.
struct Condition {
  Expression::Kind operation;
  Real operand;
  Span span;

  [[nodiscard]] Signs allowed() const;
  [[nodiscard]] bool is_met_by(const Signs& signs) const { return (signs & allowed()) == signs; }
  /// Such as "the argument of log" and "positive".
  [[nodiscard]] std::string subject() const;
  [[nodiscard]] std::string demand() const;
};

struct Evaluation {
  Real value;
  /// The conditions that may fail for some values of the parameters, innermost first.
  std::vector<Condition> conditions;
};

/// Throws InputError, with the place, for an unknown parameter, a condition that is never met or
/// cannot be decided, and a number beyond the limits.
[[nodiscard]] Evaluation evaluate(const Expression& weight, const Bindings& bindings);

/// The x of a weight that is written `sqrt(x*x)`; null for any other.
[[nodiscard]] const Expression* inside_absolute_value(const Expression& weight);

}  // namespace aggcheck::numbers
