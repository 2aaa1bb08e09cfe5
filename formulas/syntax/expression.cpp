#include "formulas/syntax/expression.hpp"

namespace aggcheck {
namespace {

constexpr std::size_t max_rational_bits = 100'000;

}  // namespace

std::optional<Rational> rational_value(const Expression& expression) {
  const Expression::Kind kind = expression.kind;
  if (kind == Expression::Kind::number) {
    return expression.number;
  }
  if (kind == Expression::Kind::parameter || kind >= Expression::Kind::log) {
    return std::nullopt;
  }
  Rational result = kind == Expression::Kind::product ? 1 : 0;
  for (const Expression& operand : expression.operands) {
    const std::optional<Rational> value = rational_value(operand);
    if (!value || (kind == Expression::Kind::reciprocal && cln::zerop(*value))) {
      return std::nullopt;
    }
    result = kind == Expression::Kind::product ? result * *value : result + *value;
    if (cln::integer_length(cln::numerator(result) * cln::denominator(result)) >
        max_rational_bits) {
      return std::nullopt;
    }
  }
  return kind == Expression::Kind::negation     ? -result
         : kind == Expression::Kind::reciprocal ? cln::recip(result)
                                                : result;
}

Expression applied(Expression::Kind kind, Expression operand, Span span) {
  Expression result{.kind = kind, .span = std::move(span)};
  result.operands.push_back(std::move(operand));
  return result;
}

}  // namespace aggcheck
