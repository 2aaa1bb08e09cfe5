#include "engine/algebra/notation.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "engine/algebra/quotient.hpp"
#include "formulas/syntax/expression_builders.hpp"

namespace aggcheck {
namespace {

using Expressions = std::vector<Expression>;

Expressions written_powers(const Powers& powers, const AxisNames& names) {
  Expressions factors;
  factors.reserve(powers.size());
  for (const auto& [axis, exponent] : powers) {
    const Expression count = build::name(names[axis]);
    factors.push_back(exponent == 1 ? count : build::power(count, build::numeral(exponent)));
  }
  return factors;
}

/// One flat product, with the coefficient's sign in front and without a factor of one.
Expression written_term(Expression coefficient, Expressions rest) {
  using Kind = Expression::Kind;
  if (rest.empty()) {
    return coefficient;
  }
  if (coefficient.kind == Kind::negation) {
    return applied(Kind::negation,
                   written_term(std::move(coefficient.operands.front()), std::move(rest)), {});
  }
  Expressions factors;
  if (coefficient.kind == Kind::product) {
    factors = std::move(coefficient.operands);
  } else if (coefficient.kind != Kind::number || coefficient.number != 1) {
    factors.push_back(std::move(coefficient));
  }
  std::ranges::move(rest, std::back_inserter(factors));
  return build::product(std::move(factors));
}

Expression written_sum(Expressions terms) {
  return terms.empty() ? to_expression(Real()) : build::infix("+", std::move(terms));
}

bool has_logarithm(const Expression& expression) {
  return expression.kind == Expression::Kind::log ||
         std::ranges::any_of(expression.operands, has_logarithm);
}

/// The exponential of a rate, if that is no longer to read than the rate.
std::optional<Expression> short_base(const Real& rate) {
  const Expression written = to_expression(rate);
  if (!has_logarithm(written)) {
    return std::nullopt;
  }
  Expression base = to_expression(exp(rate));
  return to_string(base).size() <= to_string(written).size() ? std::optional(std::move(base))
                                                             : std::nullopt;
}

/// A power such as 2^n for each term that has a short base, and exp of the rest.
Expressions written_growth(const Polynomial& exponent, const AxisNames& names) {
  Expressions factors;
  Polynomial::Terms rest;
  for (const auto& [powers, rate] : exponent.terms()) {
    if (std::optional<Expression> base = short_base(rate)) {
      factors.push_back(
          build::power(std::move(*base), build::product(written_powers(powers, names))));
    } else {
      rest.emplace(powers, rate);
    }
  }
  if (!rest.empty()) {
    factors.push_back(
        applied(Expression::Kind::exp, to_expression(Polynomial(std::move(rest)), names), {}));
  }
  return factors;
}

Expression written_limits(const Interval& range, const Expression& count) {
  const Expression low = build::numeral(range.low);
  const Expression high = build::numeral(range.high);
  if (range.single() || !range.bounded()) {
    return build::infix(range.single() ? "=" : ">=", {count, low});
  }
  return build::infix("<=",
                      range.low == 0 ? Expressions{count, high} : Expressions{low, count, high});
}

}  // namespace

Expression to_expression(const Polynomial& polynomial, const AxisNames& names) {
  std::multimap<std::uint32_t, Expression> by_degree;
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    std::uint32_t degree = 0;
    for (const auto& [axis, exponent] : powers) {
      degree += exponent;
    }
    by_degree.emplace(degree,
                      written_term(to_expression(coefficient), written_powers(powers, names)));
  }
  Expressions terms;
  terms.reserve(by_degree.size());
  for (auto& [degree, term] : by_degree) {
    terms.push_back(std::move(term));
  }
  return written_sum(std::move(terms));
}

Expression to_expression(const ClosedForm& form, const AxisNames& names) {
  Expressions terms;
  terms.reserve(form.terms().size());
  for (const auto& [exponent, coefficient] : form.terms()) {
    terms.push_back(
        written_term(to_expression(coefficient, names), written_growth(exponent, names)));
  }
  return written_sum(std::move(terms));
}

Expression to_expression(const Quotient& quotient, const AxisNames& names) {
  if (quotient.is_whole()) {
    return to_expression(quotient.numerator, names);
  }
  return build::infix(
      "/", {to_expression(quotient.numerator, names), to_expression(quotient.denominator, names)});
}

std::optional<Expression> to_expression(const Box& cell, const AxisNames& names) {
  Expressions limits;
  for (AxisId axis = 0; axis < cell.size(); ++axis) {
    if (!names[axis].empty() && cell[axis] != Interval()) {
      limits.push_back(written_limits(cell[axis], build::name(names[axis])));
    }
  }
  return limits.empty() ? std::nullopt : std::optional(build::infix(",", std::move(limits)));
}

std::string to_string(const Polynomial& polynomial, const AxisNames& names) {
  return to_string(to_expression(polynomial, names));
}

std::string to_string(const ClosedForm& form, const AxisNames& names) {
  return to_string(to_expression(form, names));
}

std::string to_string(const Box& cell, const AxisNames& names) {
  const std::optional<Expression> limits = to_expression(cell, names);
  return limits ? to_string(*limits) : "";
}

}  // namespace aggcheck
