#include "engine/algebra/solving/domain.hpp"

#include <algorithm>

#include "formulas/numbers/sign_arithmetic.hpp"
#include "formulas/reading/reader.hpp"

namespace aggcheck::algebra {
namespace {

using numbers::Signs;

Signs signs_of_power(Signs base, long exponent) {
  if (exponent % 2 == 0) {
    base = {.zero = base.zero, .positive = base.negative || base.positive};
  }
  base.zero = base.zero && exponent > 0;
  return base;
}

}  // namespace

numbers::Condition positive(const Real& value) {
  return {Expression::Kind::log, value};
}

numbers::Condition not_negative(const Real& value) {
  return {Expression::Kind::sqrt, value};
}

numbers::Condition not_zero(const Real& value) {
  return {Expression::Kind::reciprocal, value};
}

Conditions in_range(const std::string& name, const Real& value,
                    const std::vector<Parameter>& parameters) {
  Conditions conditions;
  const auto add = [&](const std::optional<Bound>& end, int side) {
    if (end) {
      conditions.push_back((end->included ? not_negative : positive)(side * (value - end->value)));
    }
  };
  for (const Parameter& parameter : parameters) {
    if (parameter.name == name) {
      add(parameter.lower, 1);
      add(parameter.upper, -1);
    }
  }
  return conditions;
}

void add_unless_known(Conditions& conditions, const numbers::Condition& condition) {
  const auto says_as_much = [&](const numbers::Condition& earlier) {
    return earlier.operand == condition.operand && condition.is_met_by(earlier.allowed());
  };
  if (std::ranges::none_of(conditions, says_as_much) &&
      !condition.is_met_by(numbers::possible_signs(condition.operand))) {
    conditions.push_back(condition);
  }
}

Conditions settings_are_valid(const std::map<std::string, std::string>& settings,
                              const std::vector<Parameter>& parameters,
                              const numbers::Bindings& bindings) {
  Conditions open;
  const auto add = [&](const numbers::Condition& condition) { add_unless_known(open, condition); };
  for (const auto& [name, text] : settings) {
    const numbers::Evaluation setting =
        numbers::evaluate(read_expression({.name = "--set " + name, .text = text}), bindings);
    std::ranges::for_each(setting.conditions, add);
    std::ranges::for_each(in_range(name, setting.value, parameters), add);
  }
  return open;
}

const Factorisation& SignFinder::factors(const Real& value, Budget& budget) {
  const auto known = factors_.find(value);
  return known != factors_.end()
             ? known->second
             : factors_.emplace(value, factorisation_of(value, budget)).first->second;
}

Signs SignFinder::signs(const Real& value, const Conditions& known, Budget& budget) {
  const Signs plain = in_whole_range(value);
  if (plain.single() || !value.has_parameters()) {
    return plain;
  }
  const Factorisation& whole = factors(value, budget);
  Signs product = Signs::of(whole.sign);
  for (const auto& [base, exponent] : whole.powers) {
    product = product * signs_of_power(signs_of_factor(base, known, budget), exponent);
  }
  return plain & product;
}

Signs SignFinder::signs_of_factor(const Real& factor, const Conditions& known, Budget& budget) {
  Signs result = in_whole_range(factor);
  for (auto condition = known.begin(); condition != known.end() && !result.single(); ++condition) {
    result = result & allowed_by(*condition, factor, budget);
  }
  return result;
}

Signs SignFinder::in_whole_range(const Real& value) {
  const auto known = signs_.find(value);
  return known != signs_.end()
             ? known->second
             : signs_.emplace(value, numbers::possible_signs(value)).first->second;
}

// A factor cannot have a sign with which the whole operand would fail.
Signs SignFinder::allowed_by(const numbers::Condition& condition, const Real& factor,
                             Budget& budget) {
  budget.spend(4);
  const Factorisation& whole = factors(condition.operand, budget);
  const auto own = whole.powers.find(factor);
  if (own == whole.powers.end()) {
    return Signs::any();
  }
  Signs others = Signs::of(whole.sign);
  for (const auto& [base, exponent] : whole.powers) {
    if (base != factor) {
      others = others * signs_of_power(in_whole_range(base), exponent);
    }
  }
  const auto may_be = [&](int sign) {
    return (others * signs_of_power(Signs::of(sign), own->second) & condition.allowed()) != Signs{};
  };
  return {may_be(-1), may_be(0), may_be(1)};
}

}  // namespace aggcheck::algebra
