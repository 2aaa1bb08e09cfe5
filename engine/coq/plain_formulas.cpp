#include "engine/coq/plain_formulas.hpp"

#include <algorithm>

#include "formulas/syntax/constructors.hpp"

namespace aggcheck::coq {
namespace {

using Kind = Formula::Kind;

/// A variable or constant in scope, as it was written and as it is called now.
struct Binding {
  Argument written;
  Argument called;
};

using Bindings = std::vector<Binding>;

Conjuncts differs_from(const Argument& variable, const Bindings& scope) {
  Conjuncts inequalities;
  for (const Binding& other : scope) {
    if (other.called.domain == variable.domain) {
      inequalities.push_back(negated(equality_formula(variable, other.called)));
    }
  }
  return inequalities;
}

/// A condition narrows a hard or universal formula as a premise, and any other as a conjunct.
Formula narrowed(Conjuncts condition, Formula formula, bool as_premise) {
  if (condition.empty()) {
    return formula;
  }
  return as_premise
             ? joined(Kind::implication, conjunction_of(std::move(condition)), std::move(formula))
             : conjunction_of(std::move(condition) + Conjuncts{std::move(formula)});
}

Argument unlike_those_in(const Bindings& scope, Argument variable) {
  const auto is_taken = [&](const Binding& other) { return other.called == variable; };
  while (std::ranges::any_of(scope, is_taken)) {
    variable.name += '\'';
  }
  return variable;
}

Formula plain_in(const Formula& formula, Bindings& scope) {
  Formula plain{.kind = formula.kind, .predicate = formula.predicate, .bound = formula.bound};
  if (is_quantifier(formula.kind)) {
    const Argument variable = unlike_those_in(scope, formula.arguments[0]);
    Conjuncts apart = formula.other ? differs_from(variable, scope) : Conjuncts();
    scope.push_back({formula.arguments[0], variable});
    Formula body = plain_in(formula.operands[0], scope);
    scope.pop_back();
    plain.arguments = {variable};
    plain.operands = {narrowed(std::move(apart), std::move(body), formula.kind == Kind::forall)};
    return plain;
  }
  for (const Argument& argument : formula.arguments) {
    const auto binds = [&](const Binding& binding) { return binding.written == argument; };
    plain.arguments.push_back(std::find_if(scope.rbegin(), scope.rend(), binds)->called);
  }
  for (const Formula& operand : formula.operands) {
    plain.operands.push_back(plain_in(operand, scope));
  }
  return plain;
}

}  // namespace

Formula plain_formula(const Statement& statement, bool distinct) {
  Bindings scope;
  for (const Argument& constant : named_constants(statement.formula)) {
    scope.push_back({constant, constant});
  }
  Conjuncts apart;
  for (const Argument& variable : free_variables(statement.formula)) {
    if (distinct) {
      apart = std::move(apart) + differs_from(variable, scope);
    }
    scope.push_back({variable, variable});
  }
  return narrowed(std::move(apart), plain_in(statement.formula, scope), !statement.weight);
}

// Several functional arguments take one tuple of values between them.
std::optional<Formula> one_value(const Predicate& predicate) {
  std::vector<Argument> arguments;
  std::vector<Argument> values;
  Kind count = Kind::exactly;
  for (const Predicate::Slot& slot : predicate.slots) {
    arguments.push_back({"x" + std::to_string(arguments.size() + 1), slot.domain});
    if (slot.values != Predicate::Values::any) {
      values.push_back(arguments.back());
    }
    if (slot.values == Predicate::Values::at_most_one) {
      count = Kind::at_most;
    }
  }
  Formula some = atom_formula(predicate.name, arguments);
  Conjuncts unique;
  std::ranges::reverse(values);
  for (const Argument& value : values) {
    for (Formula& inner : unique) {
      inner = quantified(Kind::forall, value, std::move(inner));
    }
    unique.push_back(quantified(value == values.back() ? count : Kind::at_most, value, some, 1));
    some = quantified(Kind::exists, value, std::move(some));
  }
  return unique.empty() ? std::nullopt : std::optional(conjunction_of(std::move(unique)));
}

}  // namespace aggcheck::coq
