#include "formulas/writing/smt2.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "formulas/budget.hpp"

namespace aggcheck {
namespace {

using Kind = Formula::Kind;
using Words = std::vector<std::string>;

/// Each variable and constant in scope with its symbol, innermost last.
using Scope = std::vector<std::pair<Argument, std::string>>;

constexpr std::size_t max_script_size = 64'000'000;

/// The prefix keeps the user's names apart from SMT-LIB's words and from each other's kinds.
std::string symbol(std::string_view prefix, std::string_view name) {
  std::string text = std::string(prefix) + ".";
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    text += std::isalnum(byte) != 0 || letter == '_' ? std::string(1, letter)
                                                     : fmt::format("%{:02x}", byte);
  }
  return text;
}

std::string sort_of(const std::string& domain) {
  return symbol("sort", domain);
}

std::string symbol_of(const Argument& free) {
  return symbol(symbol(free.constant ? "const" : "free", free.domain), free.name);
}

std::string call(std::string_view function, const Words& operands) {
  return operands.empty() ? std::string(function)
                          : fmt::format("({} {})", function, fmt::join(operands, " "));
}

std::string translate(const Formula& formula, Scope& scope);

/// Some `count` distinct individuals make the quantifier's body have the given value.
std::string witnesses(const Formula& quantifier, std::uint64_t count, bool value, Scope& scope) {
  const Argument& binder = quantifier.arguments[0];
  Words declarations;
  Words names;
  Words conditions;
  std::size_t length = 0;
  for (std::uint64_t index = 0; index < count; ++index) {
    names.push_back(symbol(fmt::format("bound.{}.{}", scope.size(), index), binder.name));
    declarations.push_back(call(names.back(), {sort_of(binder.domain)}));
    for (const auto& [held, name] : scope) {
      if (quantifier.other && held.domain == binder.domain) {
        conditions.push_back(call("distinct", {names.back(), name}));
      }
    }
    scope.emplace_back(binder, names.back());
    const std::string body = translate(quantifier.operands[0], scope);
    scope.pop_back();
    conditions.push_back(value ? body : call("not", {body}));
    length += body.size() + names.back().size() * (3 + scope.size());
    if (length > max_script_size) {
      throw BudgetExceeded("output size", "the counting quantifiers are too large to spell out");
    }
  }
  if (count == 0) {
    return "true";
  }
  if (count > 1) {
    conditions.push_back(call("distinct", names));
  }
  return fmt::format("(exists ({}) {})", fmt::join(declarations, " "),
                     conditions.size() == 1 ? conditions[0] : call("and", conditions));
}

std::string translate_quantifier(const Formula& formula, Scope& scope) {
  const auto fewer_than = [&](std::uint64_t count, bool value) {
    return call("not", {witnesses(formula, count, value, scope)});
  };
  switch (formula.kind) {
    case Kind::exists:
      return witnesses(formula, 1, true, scope);
    case Kind::forall:
      return fewer_than(1, false);
    case Kind::at_least:
      return witnesses(formula, formula.bound, true, scope);
    case Kind::at_most:
      return fewer_than(formula.bound + 1, true);
    default:
      return call("and", {witnesses(formula, formula.bound, true, scope),
                          fewer_than(formula.bound + 1, true)});
  }
}

std::string translate(const Formula& formula, Scope& scope) {
  static const std::map<Kind, std::string_view> functions{
      {Kind::truth, "true"},     {Kind::falsity, "false"},   {Kind::equality, "="},
      {Kind::negation, "not"},   {Kind::conjunction, "and"}, {Kind::disjunction, "or"},
      {Kind::implication, "=>"}, {Kind::equivalence, "="}};
  if (is_quantifier(formula.kind)) {
    return translate_quantifier(formula, scope);
  }
  Words operands;
  for (const Argument& argument : formula.arguments) {
    const auto binds = [&](const auto& entry) { return entry.first == argument; };
    operands.push_back(std::find_if(scope.rbegin(), scope.rend(), binds)->second);
  }
  for (const Formula& operand : formula.operands) {
    operands.push_back(translate(operand, scope));
  }
  return formula.kind == Kind::atom ? call(symbol("pred", formula.predicate), operands)
                                    : call(functions.at(formula.kind), operands);
}

Scope scope_of(const Formula& formula) {
  Scope scope;
  for (const auto& arguments : {named_constants(formula), free_variables(formula)}) {
    for (const Argument& argument : arguments) {
      scope.emplace_back(argument, symbol_of(argument));
    }
  }
  return scope;
}

}  // namespace

std::string equivalence_as_smt2(const Model& model) {
  std::string script =
      "; unsat: the two formulas are equivalent. sat: they are not.\n(set-logic UF)\n";
  for (const Domain& domain : model.domains) {
    script += call("declare-sort", {sort_of(domain.name), "0"}) + "\n";
  }
  for (const Predicate& predicate : model.predicates) {
    Words sorts;
    for (const Predicate::Slot& slot : predicate.slots) {
      sorts.push_back(sort_of(slot.domain));
    }
    script += fmt::format("(declare-fun {} ({}) Bool)\n", symbol("pred", predicate.name),
                          fmt::join(sorts, " "));
  }
  std::set<std::string> declared;
  std::map<std::string, Words> constants;
  Words sides;
  for (std::size_t side = 0; side < 2; ++side) {
    Scope scope = scope_of(model.statements.at(side).formula);
    for (const auto& [argument, name] : scope) {
      if (!declared.insert(name).second) {
        continue;
      }
      script += call("declare-const", {name, sort_of(argument.domain)}) + "\n";
      if (argument.constant) {
        constants[argument.domain].push_back(name);
      }
    }
    sides.push_back(translate(model.statements[side].formula, scope));
  }
  for (const auto& [domain, names] : constants) {
    script += names.size() > 1 ? call("assert", {call("distinct", names)}) + "\n" : "";
  }
  return script + fmt::format("(assert (not (=\n  {}\n  {})))\n(check-sat)\n", sides[0], sides[1]);
}

}  // namespace aggcheck
