#include "formulas/writing/printer.hpp"

#include <fmt/format.h>

#include <set>

#include "formulas/writing/notation.hpp"

namespace aggcheck {
namespace {

std::string directive(const Parameter& parameter) {
  const auto& [name, lower, upper, span] = parameter;
  if (!lower && !upper) {
    return fmt::format("#param {}", name);
  }
  return fmt::format("#param {} in {}{},{}{}", name, lower && lower->included ? '[' : '(',
                     lower ? to_string(Expression{.number = lower->value}) : "-inf",
                     upper ? to_string(Expression{.number = upper->value}) : "inf",
                     upper && upper->included ? ']' : ')');
}

/// A domain without members needs a line only if no declaration of a predicate brings it in.
std::string domain_declarations(const Model& model) {
  std::set<std::string_view> mentioned = {implicit_domain};
  for (const Predicate& predicate : model.predicates) {
    for (const Predicate::Slot& slot : predicate.slots) {
      mentioned.insert(slot.domain);
    }
  }
  std::string text;
  for (const Domain& domain : model.domains) {
    if (!domain.constants.empty() || !mentioned.contains(domain.name)) {
      text += to_string(domain) + "\n";
    }
  }
  return text;
}

}  // namespace

std::string to_string(const Formula& formula) {
  return spell(formula, Notation{});
}

std::string to_string(const Statement& statement) {
  const std::string formula = to_string(statement.formula);
  return statement.weight ? to_string(*statement.weight) + " " + formula : formula + ".";
}

std::string to_string(const Domain& domain) {
  std::vector<std::string> members;
  members.reserve(domain.constants.size());
  for (const std::string& name : domain.constants) {
    members.push_back(native_argument({.name = name, .constant = true}));
  }
  return fmt::format("{} = {{{}}}", domain.name, fmt::join(members, ", "));
}

std::string to_string(const Predicate& predicate) {
  std::string text = predicate.name;
  for (const Predicate::Slot& slot : predicate.slots) {
    text += &slot == &predicate.slots.front() ? "(" : ", ";
    text += slot.domain;
    if (slot.values != Predicate::Values::any) {
      text += slot.values == Predicate::Values::exactly_one ? '!' : '?';
    }
  }
  return predicate.slots.empty() ? text : text + ")";
}

std::vector<std::string> directive_lines(const Model& model) {
  std::vector<std::string> lines;
  if (model.distinct) {
    lines.emplace_back("#distinct");
  }
  const auto add_list = [&](std::string_view word, const std::vector<std::string>& names) {
    if (!names.empty()) {
      lines.push_back(fmt::format("#{} {}", word, fmt::join(names, " ")));
    }
  };
  add_list("child", model.children);
  add_list("hidden", model.hidden);
  add_list("fixed", model.fixed);
  for (const Parameter& parameter : model.parameters) {
    lines.push_back(directive(parameter));
  }
  for (const SpecNode& node : model.specification) {
    for (const std::string& line : net_lines(node)) {
      lines.push_back("#spec " + line);
    }
  }
  return lines;
}

std::string to_string(const Model& model) {
  std::string text;
  for (const std::string& line : directive_lines(model)) {
    text += line + "\n";
  }
  text += domain_declarations(model);
  for (const Predicate& predicate : model.predicates) {
    text += to_string(predicate) + "\n";
  }
  text += text.empty() || model.statements.empty() ? "" : "\n";
  for (std::size_t line = 0; line <= model.statements.size(); ++line) {
    text += line == model.addition_from ? "#addition\n" : "";
    text += line < model.statements.size() ? to_string(model.statements[line]) + "\n" : "";
  }
  return text;
}

}  // namespace aggcheck
