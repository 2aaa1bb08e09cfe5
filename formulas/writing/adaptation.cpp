#include "formulas/writing/adaptation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formulas/syntax/constructors.hpp"
#include "formulas/writing/lowering.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

/// pracmln fails on a predicate that is in no formula. A weight of 0 changes nothing.
void use_every_predicate(Model& model) {
  NameSet used;
  for (const Statement& statement : model.statements) {
    add_predicate_names(statement.formula, used);
  }
  for (const Predicate& predicate : model.predicates) {
    if (used.contains(predicate.name)) {
      continue;
    }
    Formula atom{.kind = Formula::Kind::atom, .predicate = predicate.name};
    for (const Predicate::Slot& slot : predicate.slots) {
      atom.arguments.push_back({fmt::format("x{}", atom.arguments.size()), slot.domain});
    }
    model.statements.push_back({Expression{}, std::move(atom), predicate.span});
  }
}

void give_argument(Formula& formula, const Argument& argument) {
  if (formula.kind == Formula::Kind::atom && formula.arguments.empty()) {
    formula.arguments.push_back(argument);
  }
  for (Formula& operand : formula.operands) {
    give_argument(operand, argument);
  }
}

/// The arguments of a node are variables, so a proposition gets one that ranges over `argument`.
void give_argument(SpecNode& node, const Argument& argument) {
  if (node.values.back().arguments.empty()) {
    Argument variable{.name = "it", .domain = argument.domain};
    while (std::ranges::count(node.counted, variable.name, &Argument::name) > 0) {
      variable.name += '_';
    }
    node.index.push_back(variable);
    for (Formula& value : node.values) {
      give_argument(value, variable);
    }
  }
  for (Formula* formula : formulas_in(node)) {
    give_argument(*formula, argument);
  }
}

/// Alchemy keeps the names of predicates, domains and constants in one table.
bool is_name_in(const Model& model, const std::string& name) {
  const auto has_member = [&](const Domain& domain) {
    return domain.name == name || std::ranges::count(domain.constants, name) > 0;
  };
  const auto has_constant = [&](const Statement& statement) {
    return std::ranges::count(named_constants(statement.formula), name, &Argument::name) > 0;
  };
  return find_predicate(model, name) != nullptr || std::ranges::any_of(model.domains, has_member) ||
         std::ranges::any_of(model.statements, has_constant);
}

/// The literals of a conjunction and the rest of it, if that has fewer variables and so needs a
/// name with fewer atoms. Otherwise the rest is the whole formula.
std::pair<std::vector<Formula>, Formula> apart_from_literals(const Formula& formula) {
  if (formula.kind != Formula::Kind::conjunction) {
    return {{}, formula};
  }
  std::vector<Formula> literals;
  std::vector<Formula> others;
  for (const Formula& conjunct : formula.operands) {
    const bool negated = conjunct.kind == Formula::Kind::negation;
    const Formula& inner = negated ? conjunct.operands.front() : conjunct;
    (inner.kind == Formula::Kind::atom ? literals : others).push_back(conjunct);
  }
  Formula rest = conjunction_of(std::move(others));
  if (free_variables(rest).size() == free_variables(formula).size()) {
    return {{}, formula};
  }
  return {std::move(literals), std::move(rest)};
}

class Adapter {
 public:
  Adapter(Model model, const Dialect& dialect, std::vector<Diagnostic>& notes)
      : model_(std::move(model)), dialect_(dialect), notes_(notes) {}

  AdaptedModel run() && {
    if (dialect_.name == "pracmln") {
      use_every_predicate(model_);
    }
    for (const Predicate& predicate : model_.predicates) {
      check_functional_arguments(predicate);
    }
    lower_statements();
    if (dialect_.python) {
      replace_propositions();
    }
    return {std::move(model_), std::move(ends_)};
  }

 private:
  void check_functional_arguments(const Predicate& predicate) const {
    const auto count = [&](Predicate::Values values) {
      return std::ranges::count(predicate.slots, values, &Predicate::Slot::values);
    };
    const auto partial = count(Predicate::Values::at_most_one);
    const auto functional = count(Predicate::Values::exactly_one) + partial;
    if ((functional > 0 && (dialect_.forclift || dialect_.wfomc)) ||
        (functional > 1 && dialect_.python) || (partial > 0 && dialect_.name != "pracmln")) {
      cannot_express(dialect_, fmt::format("the functional argument of {}", to_string(predicate)),
                     predicate.span);
    }
  }

  /// A new predicate over the formula's free variables. In a base it is one of the base's own.
  Formula new_abbreviation(const Statement& statement, bool in_base) {
    Predicate predicate{.span = statement.span};
    do {
      predicate.name = fmt::format("Whole{}", ++abbreviations_);
    } while (is_name_in(model_, predicate.name));
    std::vector<Argument> variables = free_variables(statement.formula);
    for (const Argument& variable : variables) {
      predicate.slots.push_back({.domain = variable.domain});
    }
    if (!in_base) {
      model_.hidden.push_back(predicate.name);
    }
    note_once(notes_,
              "Alchemy would split a weight over clauses, so a new predicate Whole... names a part",
              "a hard formula defines each such predicate, so no probability changes");
    return atom_formula(model_.predicates.emplace_back(std::move(predicate)).name,
                        std::move(variables));
  }

  void add_lowered(const Statement& written, bool in_base, std::vector<Statement>& statements) {
    Statement statement{written.weight, lowered(written, model_, dialect_), written.span};
    if (dialect_.splits_weights && statement.weight) {
      if (std::optional<std::vector<Statement>> clauses = whole_clauses_of(statement)) {
        std::ranges::move(*clauses, std::back_inserter(statements));
        return;
      }
      auto [literals, named] = apart_from_literals(statement.formula);
      statement.formula = std::move(named);
      const Formula atom = new_abbreviation(statement, in_base);
      literals.push_back(atom);
      statements.push_back({std::exchange(statement.weight, std::nullopt),
                            conjunction_of(std::move(literals)), statement.span});
      statement.formula = joined(Formula::Kind::equivalence, atom, std::move(statement.formula));
    }
    if (!statement.weight && (dialect_.splits_weights || dialect_.name == "probcog")) {
      note_once(notes_,
                fmt::format("{} stores a hard formula as a large finite weight", dialect_.title),
                "its results are then close to this model's, but not the same");
    }
    statements.push_back(std::move(statement));
  }

  void lower_statements() {
    std::vector<Statement> statements;
    const std::size_t above_addition = model_.addition_from.value_or(0);
    for (std::size_t line = 0; line < model_.statements.size(); ++line) {
      add_lowered(model_.statements[line], line < above_addition, statements);
      if (!dialect_.wfomc) {
        ends_.push_back(statements.size());
      }
      if (line < above_addition) {
        model_.addition_from = statements.size();
      }
    }
    model_.statements = std::move(statements);
    model_.distinct = false;
    // A weight that uses one is refused, so only a specification can need them.
    if (model_.specification.empty()) {
      model_.parameters.clear();
    }
  }

  /// pracmln and ProbCog have no predicate without arguments.
  void replace_propositions() {
    Argument only{.name = "It", .domain = "unit", .constant = true};
    while (find_domain(model_, only.domain) != nullptr) {
      only.domain += '_';
    }
    std::vector<std::string> replaced;
    for (Predicate& predicate : model_.predicates) {
      if (predicate.slots.empty()) {
        predicate.slots.push_back({.domain = only.domain});
        replaced.push_back(predicate.name);
        note_once(notes_,
                  fmt::format("{0} has no propositions, so '{1}' is written '{1}(It)'",
                              dialect_.title, predicate.name),
                  fmt::format("It is the only member of the domain '{}'", only.domain));
      }
    }
    if (replaced.empty()) {
      return;
    }
    model_.domains.push_back({.name = only.domain, .constants = {only.name}});
    model_.fixed.push_back(only.domain);
    for (Statement& statement : model_.statements) {
      give_argument(statement.formula, only);
    }
    for (SpecNode& node : model_.specification) {
      give_argument(node, only);
    }
    // The only proposition was the child without being named.
    for (const std::string& name : model_.hidden) {
      std::erase(replaced, name);
    }
    if (model_.children.empty() && replaced.size() == 1) {
      model_.children = replaced;
    }
  }

  Model model_;
  const Dialect& dialect_;
  std::vector<Diagnostic>& notes_;
  std::vector<std::size_t> ends_;
  std::size_t abbreviations_ = 0;
};

}  // namespace

AdaptedModel adapted_to(const Dialect& dialect, Model model, std::vector<Diagnostic>& notes) {
  return Adapter(std::move(model), dialect, notes).run();
}

void note_once(std::vector<Diagnostic>& notes, std::string message, std::string hint) {
  if (std::ranges::find(notes, message, &Diagnostic::message) == notes.end()) {
    notes.push_back({.message = std::move(message), .hint = std::move(hint)});
  }
}

}  // namespace aggcheck
