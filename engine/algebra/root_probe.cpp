#include "engine/algebra/root_probe.hpp"

#include <algorithm>

#include "engine/algebra/solving/domain.hpp"
#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/enclosure.hpp"
#include "formulas/numbers/sampling.hpp"
#include "formulas/numbers/weights.hpp"

namespace aggcheck::algebra {
namespace {

using numbers::Bindings;

std::optional<Real> substituted(const Real& number, const Valuation& values) {
  return numbers::attempt(
      std::optional<Real>(), [&] { return std::optional(substitute(number, values)); },
      10 * numbers::attempt_steps);
}

}  // namespace

std::optional<numbers::Evaluation> evaluated(const Expression& written, const Bindings& bindings) {
  try {
    return numbers::evaluate(written, bindings);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

RootProbe::RootProbe(const Equation& equation, Budget& budget)
    : equation_(equation),
      unknown_(equation.bindings.at(equation.unknown)),
      written_(to_expression(equation.formula)),
      conditions_(equation.conditions),
      budget_(budget) {
  std::ranges::copy(in_range(equation.unknown, unknown_, equation.parameters),
                    std::back_inserter(conditions_));
  for (const numbers::Condition& condition : conditions_) {
    operands_.push_back(to_expression(condition.operand));
  }
}

Bindings RootProbe::between(const std::optional<Bound>& lower,
                            const std::optional<Bound>& upper) const {
  std::vector<Parameter> parameters = equation_.parameters;
  std::erase_if(parameters, [&](const Parameter& one) { return one.name == equation_.unknown; });
  parameters.push_back({equation_.unknown, lower, upper});
  const Weights weights(parameters, {});
  Bindings bindings;
  for (const Parameter& parameter : parameters) {
    bindings[parameter.name] =
        weights.value({.kind = Expression::Kind::parameter, .parameter = parameter.name});
  }
  return bindings;
}

Bindings RootProbe::with_unknown(const Real& value) const {
  Bindings bindings = equation_.bindings;
  bindings[equation_.unknown] = value;
  return bindings;
}

Answer RootProbe::in_domain(const Bindings& bindings) {
  Answer answer = Answer::yes;
  for (std::size_t index = 0; index < conditions_.size(); ++index) {
    budget_.spend(steps_per_sample / 10);
    const std::optional<numbers::Evaluation> operand = evaluated(operands_[index], bindings);
    const numbers::Signs signs =
        operand ? numbers::possible_signs(operand->value) : numbers::Signs::any();
    if ((signs & conditions_[index].allowed()) == numbers::Signs{}) {
      return Answer::no;
    }
    if (!conditions_[index].is_met_by(signs)) {
      answer = Answer::undecided;
    }
  }
  return answer;
}

bool RootProbe::is_admissible(const Bindings& bindings) {
  const Answer answer = in_domain(bindings);
  if (answer != Answer::undecided || equation_.parameters.size() == 1) {
    return answer == Answer::yes;
  }
  for (Valuation others : numbers::samples_of(unknown_)) {
    others.erase(equation_.unknown);
    if (const std::optional<Real> value = substituted(bindings.at(equation_.unknown), others)) {
      Bindings sampled(others.begin(), others.end());
      sampled[equation_.unknown] = *value;
      if (in_domain(sampled) == Answer::yes) {
        return true;
      }
    }
  }
  return false;
}

bool RootProbe::is_defined(const Expression& written, const Bindings& bindings) const {
  if (!equation_.formula_at) {
    return true;
  }
  const std::optional<numbers::Evaluation> evaluation = evaluated(written, bindings);
  return evaluation && evaluation->conditions.empty();
}

std::optional<int> RootProbe::sign_at(const Rational& point) {
  budget_.spend(steps_per_sample);
  if (in_domain(with_unknown(point)) == Answer::no) {
    return std::nullopt;
  }
  std::optional<Real> value = substituted(equation_.formula, {{equation_.unknown, point}});
  if (!value && equation_.formula_at) {
    value = equation_.formula_at(point, budget_);
  }
  if (!value ||
      (value->has_parameters() && !is_defined(to_expression(*value), equation_.bindings))) {
    return std::nullopt;
  }
  return sign(*value);
}

std::optional<ExactOrBall> RootProbe::as_root(const Rational& zero) {
  return is_admissible(with_unknown(zero)) ? std::optional(amount_of(Real(zero))) : std::nullopt;
}

}  // namespace aggcheck::algebra
