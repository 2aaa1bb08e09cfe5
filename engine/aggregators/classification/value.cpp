#include "engine/aggregators/classification/value.hpp"

#include <algorithm>
#include <stdexcept>

namespace aggcheck::aggregators {
namespace {

using Kind = Value::Kind;

constexpr std::uint64_t steps_per_operation = 30;

/// The logarithm of a positive quotient that is a constant times one exponential.
std::optional<Polynomial> logarithm(const Quotient& quotient) {
  const ClosedForm::Terms& terms = quotient.numerator.terms();
  if (!quotient.is_whole() || terms.size() != 1 || !terms.begin()->second.is_constant()) {
    return std::nullopt;
  }
  const auto& [exponent, coefficient] = *terms.begin();
  return exponent + Polynomial(log(coefficient.constant_term()));
}

Value quotient_value(Quotient quotient) {
  return {.quotient = std::move(quotient)};
}

Value probability_of(const Quotient& odds) {
  return quotient_value(divide(odds.numerator, odds.numerator + odds.denominator));
}

std::optional<Value> power_of_quotient(const Quotient& base, const Real& exponent) {
  if (exponent == Real(1) || exponent == Real(-1)) {
    return quotient_value(exponent == Real(1) ? base : divide(base.denominator, base.numerator));
  }
  const std::optional<Polynomial> log_base = logarithm(base);
  return log_base ? std::optional(quotient_value({exponential(exponent * *log_base)}))
                  : std::nullopt;
}

/// The result as a quotient, if it is one.
std::optional<Value> of_quotients(Kind kind, const std::vector<Value>& operands, Budget& budget) {
  const Quotient& first = operands[0].quotient;
  if (kind == Kind::sum) {
    return quotient_value(sum(first, operands[1].quotient, budget));
  }
  if (kind == Kind::product) {
    return quotient_value(product(first, operands[1].quotient, budget));
  }
  if (kind == Kind::power) {
    return power_of_quotient(first, operands[1].constant().value());
  }
  const std::optional<Polynomial> polynomial =
      kind == Kind::log ? logarithm(first) : first.polynomial();
  if (!polynomial) {
    return std::nullopt;
  }
  if (kind == Kind::log) {
    return polynomial_value(*polynomial);
  }
  const Quotient odds{exponential(*polynomial)};
  return kind == Kind::exp ? quotient_value(odds) : probability_of(odds);
}

/// exp of a value with logarithms in it, as in `exp(2*log(n) - 1)`, where they cancel.
std::optional<Value> exp_of_logs(const Value& value, Budget& budget) {
  if (value.is_quotient()) {
    return of_quotients(Kind::exp, {value}, budget);
  }
  if (value.kind == Kind::log) {
    return value.operands[0];
  }
  const bool multiple = value.kind == Kind::product && value.operands[1].constant();
  if (value.kind != Kind::sum && !multiple) {
    return std::nullopt;
  }
  const std::optional<Value> left = exp_of_logs(value.operands[0], budget);
  const std::optional<Value> right =
      multiple ? value.operands[1] : exp_of_logs(value.operands[1], budget);
  if (!left || !right) {
    return std::nullopt;
  }
  return apply(multiple ? Kind::power : Kind::product, {*left, *right}, budget);
}

/// The identities that can turn a function of quotients back into a quotient.
std::optional<Value> simplified(Kind kind, const std::vector<Value>& operands, Budget& budget) {
  const std::optional<Real> constant = operands.back().constant();
  if (kind == Kind::product && constant == Real()) {
    return Value();
  }
  if (constant == Real(kind == Kind::sum ? 0 : 1)) {
    return operands[0];
  }
  if (kind == Kind::log && operands[0].kind == Kind::exp) {
    return operands[0].operands[0];
  }
  std::optional<Value> odds =
      kind == Kind::exp || kind == Kind::sigmoid ? exp_of_logs(operands[0], budget) : std::nullopt;
  if (odds && kind == Kind::sigmoid) {
    return odds->is_quotient() ? std::optional(probability_of(odds->quotient)) : std::nullopt;
  }
  return odds;
}

Value pinned_to(const Value& value, const Box& box, Budget& budget) {
  if (value.is_quotient()) {
    budget.spend(steps_per_operation + 4 * value.quotient.length());
    const Quotient fixed = pin(value.quotient, box);
    return quotient_value(divide(fixed.numerator, fixed.denominator));
  }
  std::vector<Value> operands;
  operands.reserve(value.operands.size());
  for (const Value& operand : value.operands) {
    operands.push_back(pinned_to(operand, box, budget));
  }
  return operands.empty() ? value : apply(value.kind, std::move(operands), budget);
}

}  // namespace

std::optional<Polynomial> Value::polynomial() const {
  return is_quotient() ? quotient.polynomial() : std::nullopt;
}

std::optional<Real> Value::constant() const {
  return is_quotient() ? quotient.constant() : std::nullopt;
}

Value constant_value(const Real& number) {
  return quotient_value({ClosedForm(number)});
}

Value polynomial_value(const Polynomial& polynomial) {
  return quotient_value({ClosedForm(polynomial)});
}

Value apply(Kind kind, std::vector<Value> operands, Budget& budget) {
  budget.spend(steps_per_operation);
  if ((kind == Kind::sum || kind == Kind::product) && operands[0].constant()) {
    std::swap(operands[0], operands[1]);
  }
  if (std::ranges::count(operands, Kind::unknown, &Value::kind) > 0) {
    return {.kind = Kind::unknown};
  }
  try {
    std::optional<Value> result = std::ranges::all_of(operands, &Value::is_quotient)
                                      ? of_quotients(kind, operands, budget)
                                      : simplified(kind, operands, budget);
    return result ? std::move(*result) : Value{.kind = kind, .operands = std::move(operands)};
  } catch (const std::domain_error&) {
    // A branch that could not be ruled out may be taken where its condition is false.
    return {.kind = Kind::unknown};
  }
}

Value minus(const Value& value, const Real& number, Budget& budget) {
  return apply(Kind::sum, {value, constant_value(-number)}, budget);
}

Value negated(const Value& value, Budget& budget) {
  return apply(Kind::product, {value, constant_value(-1)}, budget);
}

Value repeated_product(const Value& base, long exponent, Budget& budget) {
  if (base.kind == Kind::power) {
    const Real total = base.operands[1].constant().value() * Real(Integer(exponent));
    return apply(Kind::power, {base.operands[0], constant_value(total)}, budget);
  }
  Value result = base;
  for (long count = 1; count < exponent; ++count) {
    result = apply(Kind::product, {result, base}, budget);
  }
  return result;
}

Value pinned(const Value& value, const Region& region, Budget& budget) {
  const Counts reach = region.reach();
  if (reach[0] != region.base[0] && reach[1] != region.base[1]) {
    return value;
  }
  Box box(n1_axis + 1);
  box[n0_axis] = {region.base[0], reach[0]};
  box[n1_axis] = {region.base[1], reach[1]};
  try {
    return pinned_to(value, box, budget);
  } catch (const std::domain_error&) {
    return {.kind = Kind::unknown};
  }
}

}  // namespace aggcheck::aggregators
