#include "formulas/syntax/expression_builders.hpp"

#include <utility>

namespace aggcheck::build {

using Kind = Expression::Kind;

Expression name(std::string text) {
  return {.kind = Kind::parameter, .parameter = std::move(text)};
}

Expression numeral(const std::string& digits) {
  return digits.starts_with('-') ? applied(Kind::negation, name(digits.substr(1)), {})
                                 : name(digits);
}

Expression numeral(std::uint64_t value) {
  return name(std::to_string(value));
}

Expression product(std::vector<Expression> factors) {
  if (factors.size() == 1) {
    return std::move(factors.front());
  }
  return {.kind = Kind::product, .operands = std::move(factors)};
}

Expression quotient(Expression above, Expression below) {
  return product({std::move(above), applied(Kind::reciprocal, std::move(below), {})});
}

Expression power(Expression base, Expression exponent) {
  return {.kind = Kind::power, .operands = {std::move(base), std::move(exponent)}};
}

Expression call(std::string function, std::vector<Expression> arguments) {
  return {.kind = Kind::call, .parameter = std::move(function), .operands = std::move(arguments)};
}

Expression binomial(Expression n, Expression k) {
  return call(std::string(binomial_function), {std::move(n), std::move(k)});
}

Expression indexed(std::string base, std::vector<Expression> indices) {
  indices.insert(indices.begin(), name(std::move(base)));
  return call(std::string(index_function), std::move(indices));
}

Expression infix(std::string sign, std::vector<Expression> operands) {
  if (operands.size() == 1) {
    return std::move(operands.front());
  }
  return {.kind = Kind::infix, .parameter = std::move(sign), .operands = std::move(operands)};
}

}  // namespace aggcheck::build
