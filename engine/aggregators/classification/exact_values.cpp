#include "engine/aggregators/classification/exact_values.hpp"

#include <algorithm>

#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/weights.hpp"

namespace aggcheck::aggregators {
namespace {

using CountSymbols = std::map<AxisId, Real>;

Real exact_number(const Polynomial& polynomial, const CountSymbols& counts) {
  Real total;
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    Real term = coefficient;
    for (const auto& [axis, exponent] : powers) {
      term = term * power(counts.at(axis), exponent);
    }
    total = total + term;
  }
  return total;
}

Real exact_number(const ClosedForm& form, const CountSymbols& counts) {
  Real total;
  for (const auto& [exponent, coefficient] : form.terms()) {
    total = total + exact_number(coefficient, counts) * exp(exact_number(exponent, counts));
  }
  return total;
}

std::optional<Real> exact_number(const Value& value, const CountSymbols& counts) {
  std::vector<Real> parts;
  for (const Value& operand : value.operands) {
    const std::optional<Real> part = exact_number(operand, counts);
    if (!part) {
      return std::nullopt;
    }
    parts.push_back(*part);
  }
  switch (value.kind) {
    case Value::Kind::quotient:
      return exact_number(value.quotient.numerator, counts) /
             exact_number(value.quotient.denominator, counts);
    case Value::Kind::sum:
      return parts[0] + parts[1];
    case Value::Kind::product:
      return parts[0] * parts[1];
    case Value::Kind::power:
      return exp(parts[1] * log(parts[0]));
    case Value::Kind::exp:
      return exp(parts[0]);
    case Value::Kind::log:
      return log(parts[0]);
    case Value::Kind::sigmoid:
      return Real(1) / (1 + exp(-parts[0]));
    default:
      return std::nullopt;
  }
}

/// Numbers combine only if their symbols come from one Weights.
bool holds_parameters(const Value& value) {
  const auto in_polynomial = [](const Polynomial& polynomial) {
    return std::ranges::any_of(polynomial.terms(),
                               [](const auto& term) { return term.second.has_parameters(); });
  };
  const auto in_term = [&](const auto& term) {
    return in_polynomial(term.first) || in_polynomial(term.second);
  };
  return std::ranges::any_of(value.quotient.numerator.terms(), in_term) ||
         std::ranges::any_of(value.quotient.denominator.terms(), in_term) ||
         std::ranges::any_of(value.operands, holds_parameters);
}

}  // namespace

bool cancels_as_number(const Value& value, const Region& region) {
  if (holds_parameters(value)) {
    return false;
  }
  const std::vector<Parameter> ranges{
      {.name = "n0", .lower = Bound{Integer(region.base[0]), true}},
      {.name = "n1", .lower = Bound{Integer(region.base[1]), true}}};
  const Weights weights(ranges, {});
  CountSymbols counts;
  for (std::size_t count = 0; count < ranges.size(); ++count) {
    counts[count_axes.at(count)] =
        weights.value({.kind = Expression::Kind::parameter, .parameter = ranges[count].name});
  }
  return numbers::attempt(false, [&] {
    const std::optional<Real> number = exact_number(value, counts);
    return number && is_zero(*number) == Answer::yes;
  });
}

}  // namespace aggcheck::aggregators
