#include "oracle/trial.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace oracle {
namespace {

std::string line_of(const Statement& statement, const Vocabulary& vocabulary) {
  const Formula& formula = statement.formula;
  if (statement.weight) {
    return fmt::format("{} {}\n", text_of(*statement.weight), text_of(formula, vocabulary));
  }
  if (formula.kind == Formula::Kind::negation) {
    return fmt::format("-inf {}\n", text_of(formula.operands[0], vocabulary));
  }
  return text_of(formula, vocabulary) + ".\n";
}

std::string lines_of(const Model& model, const Vocabulary& vocabulary) {
  std::string text;
  for (const Statement& statement : model.statements) {
    text += line_of(statement, vocabulary);
  }
  return text;
}

/// The model's file, which declares the predicates with the given roles.
std::string file_of(const Trial& trial, const Model& model, const std::vector<Role>& roles) {
  std::string text = model.distinct ? "#distinct\n" : "";
  text += "#param w\n#param alpha in (0,1)\n";
  for (const Population& population : trial.vocabulary.populations) {
    if (!population.constants.empty()) {
      text += fmt::format("{} = {{{}}}\n", population.name, fmt::join(population.constants, ", "));
    }
  }
  for (const Predicate& predicate : trial.vocabulary.predicates) {
    if (std::ranges::find(roles, predicate.role) == roles.end()) {
      continue;
    }
    if (predicate.role != Role::parent) {
      const char* directive = predicate.role == Role::child ? "child" : "hidden";
      text += fmt::format("#{} {}\n", directive, predicate.name);
    }
    text += declaration_of(predicate, trial.vocabulary);
  }
  return text + lines_of(model, trial.vocabulary);
}

/// The roles of the predicates that one side of a conditional question declares.
std::vector<Role> conditional_roles(const Model& model, const Vocabulary& vocabulary) {
  const bool hides = std::ranges::any_of(model.statements, [&](const Statement& statement) {
    return mentions(statement.formula, Role::hidden, vocabulary);
  });
  std::vector<Role> roles{Role::parent, Role::child};
  if (hides) {
    roles.push_back(Role::hidden);
  }
  return roles;
}

}  // namespace

std::string declaration_of(const Predicate& predicate, const Vocabulary& vocabulary) {
  std::vector<std::string> names;
  for (const std::size_t population : predicate.populations) {
    names.push_back(vocabulary.populations[population].name);
  }
  if (names.empty()) {
    return predicate.name + "\n";
  }
  return fmt::format("{}({}{})\n", predicate.name, fmt::join(names, ", "), predicate.functional);
}

std::string source_text(const Trial& trial) {
  if (trial.kind == Trial::Kind::formulas) {
    return text_of(trial.model.statements.at(0).formula, trial.vocabulary);
  }
  if (trial.kind == Trial::Kind::conditional) {
    return file_of(trial, trial.model, conditional_roles(trial.model, trial.vocabulary));
  }
  const std::string base = trial.split ? lines_of(trial.other, trial.vocabulary) : "";
  return file_of(trial, trial.model, {Role::parent, Role::child, Role::hidden}) + base;
}

std::optional<std::string> other_text(const Trial& trial) {
  if (trial.kind == Trial::Kind::formulas) {
    return text_of(trial.other.statements.at(0).formula, trial.vocabulary);
  }
  if (trial.kind == Trial::Kind::conditional) {
    return file_of(trial, trial.other, conditional_roles(trial.other, trial.vocabulary));
  }
  if (trial.kind == Trial::Kind::dependence && (trial.split || trial.other.statements.empty())) {
    return std::nullopt;
  }
  return file_of(trial, trial.other, {Role::parent});
}

std::vector<std::string> fixed_names(const Trial& trial) {
  std::vector<std::string> names;
  for (std::size_t index = 0; index < trial.vocabulary.populations.size(); ++index) {
    const auto takes_values_in = [&](const Predicate& predicate) {
      return !predicate.functional.empty() && predicate.populations.back() == index;
    };
    const Population& population = trial.vocabulary.populations[index];
    if (population.fixed && std::ranges::none_of(trial.vocabulary.predicates, takes_values_in)) {
      names.push_back(population.name);
    }
  }
  return names;
}

std::string describe(const Trial& trial) {
  std::string flags = trial.split ? " --split" : "";
  for (const std::string& name : fixed_names(trial)) {
    flags += " --fixed " + name;
  }
  for (const auto& [name, value] : trial.set) {
    flags += fmt::format(" --set {}={}", name, value);
  }
  std::string text = fmt::format("// flags:{}\n{}\n", flags, source_text(trial));
  if (const std::optional<std::string> other = other_text(trial)) {
    text += fmt::format("// the base, or the old text:\n{}\n", *other);
  }
  return text;
}

}  // namespace oracle
