#include "formulas/numbers/weights.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/form.hpp"
#include "formulas/numbers/sampling.hpp"
#include "formulas/numbers/size_symbols.hpp"
#include "formulas/syntax/size_names.hpp"

namespace aggcheck {

using namespace numbers;

namespace {

/// `direction` is 1 for lower bounds and -1 for upper ones.
std::optional<Bound> tighter(const std::optional<Bound>& one, const std::optional<Bound>& other,
                             int direction) {
  if (!one || !other) {
    return one ? one : other;
  }
  if (one->value == other->value) {
    return Bound{one->value, one->included && other->included};
  }
  return cln::compare(one->value, other->value) == direction ? one : other;
}

bool has_empty_range(const Parameter& parameter) {
  const auto& [name, lower, upper, span] = parameter;
  return lower && upper &&
         (lower->value > upper->value ||
          (lower->value == upper->value && !(lower->included && upper->included)));
}

/// One entry for each name, whose range satisfies all its declarations.
std::map<std::string, Parameter> by_name(const std::vector<Parameter>& parameters) {
  std::map<std::string, Parameter> merged;
  for (const Parameter& parameter : parameters) {
    Parameter& entry = merged.try_emplace(parameter.name, parameter).first->second;
    entry.lower = tighter(entry.lower, parameter.lower, 1);
    entry.upper = tighter(entry.upper, parameter.upper, -1);
    if (has_empty_range(entry)) {
      throw InputError({parameter.span, fmt::format("'{}' has no value in range", parameter.name),
                        "put the lower bound first, and give each declaration the same range"});
    }
  }
  return merged;
}

std::string range_text(const Parameter& parameter) {
  const auto& [name, lower, upper, span] = parameter;
  return fmt::format("{}{},{}{}", lower && lower->included ? '[' : '(',
                     lower ? to_string(Real(lower->value)) : "-inf",
                     upper ? to_string(Real(upper->value)) : "inf",
                     upper && upper->included ? ']' : ')');
}

/// False if the value is out of range. Where other parameters decide that, it is a condition.
bool keep_within(const std::optional<Bound>& bound, int direction, const Span& span,
                 Evaluation& setting) {
  if (!bound) {
    return true;
  }
  const Condition inside{bound->included ? Expression::Kind::sqrt : Expression::Kind::log,
                         direction * (setting.value - bound->value), span};
  const Signs signs = possible_signs(inside.operand);
  if (inside.is_met_by(signs)) {
    return true;
  }
  setting.conditions.push_back(inside);
  return inside.operand.has_parameters() && (signs & inside.allowed()) != Signs{};
}

using Settings = std::map<std::string, Expression>;

bool uses_any_of(const Settings& settings, const Expression& weight) {
  const auto uses = [&](const Expression& operand) { return uses_any_of(settings, operand); };
  return weight.kind == Expression::Kind::parameter ? settings.contains(weight.parameter)
                                                    : std::ranges::any_of(weight.operands, uses);
}

/// Each comes after those that its value holds.
std::vector<std::string> in_order_of_use(Settings waiting) {
  std::vector<std::string> names;
  while (!waiting.empty()) {
    const auto next = std::ranges::find_if(
        waiting, [&](const auto& setting) { return !uses_any_of(waiting, setting.second); });
    if (next == waiting.end()) {
      throw InputError({waiting.begin()->second.span, "the values of --set go round in a circle",
                        "write each in terms of numbers and of parameters that are not set"});
    }
    names.push_back(next->first);
    waiting.erase(next);
  }
  return names;
}

Evaluation setting_for(const std::string& name, const Expression& setting,
                       const std::map<std::string, Parameter>& declared, const Bindings& others) {
  const auto found = declared.find(name);
  if (found == declared.end()) {
    std::string names;
    for (const auto& entry : declared) {
      if (!sized_domain(entry.first)) {
        names += (names.empty() ? "the parameters are " : ", ") + entry.first;
      }
    }
    throw InputError({setting.span, fmt::format("there is no parameter '{}' to set", name),
                      names.empty() ? fmt::format("declare it with '#param {}'", name) : names});
  }
  const Parameter& parameter = found->second;
  Evaluation value = evaluate(setting, sized_domains(setting).empty() ? others : Bindings());
  if (!keep_within(parameter.lower, 1, setting.span, value) ||
      !keep_within(parameter.upper, -1, setting.span, value)) {
    throw InputError({setting.span, fmt::format("this value of '{}' is out of range", name),
                      fmt::format("its range is {}", range_text(parameter))});
  }
  return value;
}

Real symbol_for(const Parameter& parameter, const std::shared_ptr<const Samples>& samples) {
  if (parameter.lower && parameter.upper && parameter.lower->value == parameter.upper->value) {
    return parameter.lower->value;
  }
  return as_real(std::make_shared<const Atom>(Atom{.parameter = parameter, .samples = samples}));
}

bool is_among(const std::vector<Condition>& conditions, const Condition& wanted) {
  return std::ranges::any_of(conditions, [&](const Condition& condition) {
    return condition.operand == wanted.operand && wanted.is_met_by(condition.allowed());
  });
}

Diagnostic note_on(const Condition& condition) {
  return {condition.span,
          fmt::format("{} is not proved to be {} over the whole range of the parameters",
                      condition.subject(), condition.demand()),
          "the result is about the values at which every weight is defined"};
}

InputError never_met(const Condition& condition) {
  return InputError({condition.span,
                     fmt::format("found no values of the parameters at which {} is {} and all the "
                                 "weights are defined",
                                 condition.subject(), condition.demand()),
                     "give the parameters ranges in which they are, as in '#param p in (0,1)'"});
}

Samples samples_meeting(const std::vector<Condition>& conditions, const Samples& starts) {
  const Allowance allowance(10 * attempt_steps);
  Samples samples;
  const Condition* culprit = &conditions.front();
  for (Valuation sample : starts) {
    const Condition* failed = attempt(culprit, [&] { return repair(sample, conditions); });
    if (failed != nullptr) {
      culprit = failed;
    } else if (std::ranges::find(samples, sample) == samples.end()) {
      samples.push_back(std::move(sample));
    }
  }
  if (samples.empty()) {
    throw never_met(*culprit);
  }
  return samples;
}

}  // namespace

Weights::Weights(const std::vector<Parameter>& parameters,
                 const std::vector<const Expression*>& weights,
                 const std::map<std::string, Expression>& settings,
                 const std::vector<Expression>& limits) {
  const std::map<std::string, Parameter> declared = by_name(parameters);
  const auto samples = std::make_shared<Samples>();
  std::vector<Parameter> symbols;
  for (const auto& [name, parameter] : declared) {
    if (!settings.contains(name)) {
      bindings_.emplace(name, symbol_for(parameter, samples));
      symbols.push_back(parameter);
    }
  }
  // Until the conditions are known, the samples only choose which proofs of a sign to try.
  *samples = starting_samples(symbols);
  std::vector<Condition> assumptions;
  for (const std::string& name : in_order_of_use(settings)) {
    const Evaluation setting = setting_for(name, settings.at(name), declared, bindings_);
    bindings_.emplace(name, setting.value);
    if (!setting.conditions.empty()) {
      notes_.push_back({settings.at(name).span,
                        fmt::format("this value of '{}' is not proved to be defined and in range "
                                    "for all values of the other parameters",
                                    name),
                        "the result is about the values at which it is"});
    }
    assumptions.insert(assumptions.end(), setting.conditions.begin(), setting.conditions.end());
  }
  for (std::size_t at = 0; at < weights.size() + limits.size(); ++at) {
    const bool is_weight = at < weights.size();
    const Evaluation evaluation =
        evaluate(is_weight ? *weights[at] : limits[at - weights.size()], bindings_);
    if (is_weight && !evaluation.conditions.empty()) {
      notes_.push_back(note_on(evaluation.conditions.front()));
    }
    for (const Condition& condition : evaluation.conditions) {
      if (!is_among(assumptions, condition)) {
        assumptions.push_back(condition);
      }
    }
  }
  if (!assumptions.empty()) {
    *samples = samples_meeting(assumptions, *samples);
  }
  samples_ = *samples;
}

Real Weights::value(const Expression& weight) const {
  const Evaluation evaluation = evaluate(weight, bindings_);
  const std::vector<Condition>& conditions = evaluation.conditions;
  const Allowance allowance(10 * attempt_steps);
  const auto suits = [&](const Valuation& sample) {
    return std::ranges::all_of(
        conditions, [&](const Condition& condition) { return holds_at(condition, sample); });
  };
  if (!conditions.empty() && std::ranges::none_of(samples_, suits)) {
    throw never_met(conditions.front());
  }
  return evaluation.value;
}

Valuation Weights::example() const {
  return samples_.empty() ? Valuation() : without_sizes(samples_.front());
}

const std::vector<Diagnostic>& Weights::notes() const {
  return notes_;
}

}  // namespace aggcheck
