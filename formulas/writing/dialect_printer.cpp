#include "formulas/writing/dialect_printer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/numbers/ball.hpp"
#include "formulas/numbers/weights.hpp"
#include "formulas/reading/terms.hpp"
#include "formulas/reading/weight_parser.hpp"
#include "formulas/writing/lowering.hpp"
#include "formulas/writing/notation.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

/// Enough to fix a double, which is what the other tools compute with.
constexpr int rounded_digits = 17;
constexpr std::size_t example_size = 10;

std::string wfomc_argument(const Argument& argument) {
  return argument.constant ? argument.name
                           : std::string(1, static_cast<char>(argument.name[0] - 'a' + 'A'));
}

std::string wfomc_binder(const Formula& quantified) {
  const std::string count =
      quantified.kind == Formula::Kind::exactly ? fmt::format("_{{={}}}", quantified.bound) : "";
  return fmt::format("\\{}{} {}: ", quantified.kind == Formula::Kind::forall ? "forall" : "exists",
                     count, wfomc_argument(quantified.arguments.front()));
}

Notation notation_of(const Dialect& dialect) {
  if (!dialect.wfomc) {
    return {.unequal = ""};
  }
  return {.negation = "~",
          .conjunction = " & ",
          .disjunction = " | ",
          .implication = " -> ",
          .equivalence = " <-> ",
          .argument = wfomc_argument,
          .binder = wfomc_binder};
}

/// The first node of that kind; null if there is none.
template <typename Tree>
const Tree* find_kind(const Tree& tree, typename Tree::Kind kind) {
  if (tree.kind == kind) {
    return &tree;
  }
  for (const Tree& operand : tree.operands) {
    if (const Tree* found = find_kind(operand, kind)) {
      return found;
    }
  }
  return nullptr;
}

/// Every number gets a point, since Python 2 rounds a division of whole numbers down.
std::string python_expression(const Expression& weight) {
  std::string text;
  TokenCursor cursor(std::make_shared<const Source>(Source{.text = to_string(weight)}));
  while (!cursor.peek().is_end()) {
    const Token token = cursor.next();
    text += token.text;
    text += token.is_number() && token.text.find_first_of(".e") == std::string::npos ? ".0" : "";
  }
  return text;
}

void give_argument(Formula& formula, const Argument& argument) {
  if (formula.kind == Formula::Kind::atom && formula.arguments.empty()) {
    formula.arguments.push_back(argument);
  }
  for (Formula& operand : formula.operands) {
    give_argument(operand, argument);
  }
}

class DialectPrinter {
 public:
  DialectPrinter(Model model, const Dialect& dialect)
      : model_(std::move(model)), dialect_(dialect) {}

  PrintedModel print() && {
    lower_statements();
    if (dialect_.python) {
      replace_propositions();
    }
    std::string formulas;
    for (const Statement& statement : model_.statements) {
      const std::string formula = formula_text(statement);
      formulas += statement.weight ? weight_text(statement) + " " + formula : formula + ".";
      formulas += '\n';
    }
    printed_.text = roles();
    printed_.text +=
        dialect_.wfomc ? formulas + "\n" + wfomc_domain() : declarations() + "\n" + formulas;
    return std::move(printed_);
  }

 private:
  void note(std::string message, std::string hint) {
    if (std::ranges::find(printed_.notes, message, &Diagnostic::message) == printed_.notes.end()) {
      printed_.notes.push_back({.message = std::move(message), .hint = std::move(hint)});
    }
  }

  void lower_statements() {
    std::vector<Statement> statements;
    for (const Statement& written : model_.statements) {
      Statement statement{written.weight, lowered(written, model_, dialect_), written.span};
      if (dialect_.splits_weights && statement.weight) {
        std::ranges::move(as_whole_clauses(statement, dialect_), std::back_inserter(statements));
        continue;
      }
      if (!statement.weight && (dialect_.splits_weights || dialect_.name == "probcog")) {
        note(fmt::format("{} stores a hard formula as a large finite weight", dialect_.title),
             "its results are then close to this model's, but not the same");
      }
      statements.push_back(std::move(statement));
    }
    model_.statements = std::move(statements);
  }

  /// pracmln and ProbCog have no predicate without arguments.
  void replace_propositions() {
    Argument only{.name = "It", .domain = "unit", .constant = true};
    while (find_domain(model_, only.domain) != nullptr) {
      only.domain += '_';
    }
    bool replaced = false;
    for (Predicate& predicate : model_.predicates) {
      if (predicate.slots.empty()) {
        predicate.slots.push_back({.domain = only.domain});
        replaced = true;
        note(fmt::format("{0} has no propositions, so '{1}' is written '{1}(It)'", dialect_.title,
                         predicate.name),
             fmt::format("to check this file, add --fixed {} and name the child", only.domain));
      }
    }
    if (replaced) {
      model_.domains.push_back({.name = only.domain, .constants = {only.name}});
      for (Statement& statement : model_.statements) {
        give_argument(statement.formula, only);
      }
    }
  }

  void check_constant(const std::string& name, const Span& span) const {
    const bool quoted = native_argument({.name = name, .constant = true}) != name;
    const bool spaced = name.find_first_of(" \t\"") != std::string::npos;
    if (dialect_.wfomc ? !begins_in_lower_case(name) || spaced
                       : quoted && (dialect_.name == "probcog" || (dialect_.python && spaced))) {
      cannot_express(dialect_, fmt::format("the constant '{}'", name), span);
    }
  }

  std::string formula_text(const Statement& statement) {
    for (const Argument& constant : named_constants(statement.formula)) {
      check_constant(constant.name, statement.span);
      named_.insert(constant.name);
    }
    if (dialect_.wfomc && find_kind(statement.formula, Formula::Kind::equality) != nullptr) {
      cannot_express(dialect_, "equality between individuals", statement.span);
    }
    return spell(statement.formula, notation_of(dialect_));
  }

  std::string weight_text(const Statement& statement) {
    using Kind = Expression::Kind;
    const Expression& weight = *statement.weight;
    if (const Expression* parameter = find_kind(weight, Kind::parameter)) {
      cannot_express(dialect_, fmt::format("the symbolic weight '{}'", parameter->parameter),
                     statement.span);
    }
    const std::optional<Rational> rational = rational_value(weight);
    if (const std::optional<std::string> exact =
            rational ? exact_decimal(*rational) : std::nullopt) {
      return *exact;
    }
    if (dialect_.python && find_kind(weight, Kind::exp) == nullptr &&
        find_kind(weight, Kind::sqrt) == nullptr) {
      return python_expression(weight);
    }
    const Real value = Weights().value(weight);
    const std::optional<std::string> digits = decimal(value, rounded_digits);
    if (!digits) {
      cannot_express(dialect_, fmt::format("the weight {}", to_string(weight)), statement.span);
    }
    if (is_zero(value - Real(parse_decimal(*digits).value())) != Answer::yes) {
      printed_.rounded = true;
      note(fmt::format("weights are rounded to {} digits for {}", rounded_digits, dialect_.title),
           "what cancels exactly with the exact weights now cancels only nearly");
    }
    return *digits;
  }

  /// To WFOMC the native directives are comments, so there they can stay.
  [[nodiscard]] std::string roles() const {
    const auto line = [&](std::string_view role, const std::vector<std::string>& names) {
      return names.empty() ? ""
                           : fmt::format("{}{} {}\n", dialect_.wfomc ? "#" : "// aggcheck --", role,
                                         fmt::join(names, dialect_.wfomc ? " " : ","));
    };
    return line("child", model_.children) + line("hidden", model_.hidden);
  }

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

  void note_example_size(const std::string& domain) {
    note(fmt::format("{} needs a size for '{}', so it is given {}", dialect_.title, domain,
                     example_size),
         "any other size will do");
  }

  std::string declarations() {
    std::string text;
    for (const Domain& domain : model_.domains) {
      for (const std::string& member : domain.constants) {
        check_constant(member, domain.span);
      }
      if (!domain.constants.empty()) {
        text += to_string(domain) + "\n";
      } else if (dialect_.forclift) {
        note_example_size(domain.name);
        text += fmt::format("{} = {} {{}}\n", domain.name, example_size);
      }
    }
    for (const Predicate& predicate : model_.predicates) {
      check_functional_arguments(predicate);
      text += to_string(predicate) + "\n";
    }
    return text;
  }

  std::string wfomc_domain() {
    for (const Predicate& predicate : model_.predicates) {
      check_functional_arguments(predicate);
    }
    if (model_.domains.size() > 1) {
      cannot_express(dialect_, "more than one domain", model_.domains[1].span);
    }
    const Domain domain = model_.domains.empty() ? Domain{implicit_domain} : model_.domains[0];
    if (!named_.empty()) {
      for (const std::string& member : domain.constants) {
        check_constant(member, domain.span);
        named_.insert(member);
      }
      return fmt::format("{} = {{{}}}\n", domain.name, fmt::join(named_, ", "));
    }
    if (domain.constants.empty()) {
      note_example_size(domain.name);
    }
    return fmt::format("{} = {}\n", domain.name,
                       domain.constants.empty() ? example_size : domain.constants.size());
  }

  Model model_;
  const Dialect& dialect_;
  NameSet named_;
  PrintedModel printed_;
};

}  // namespace

PrintedModel print_in_dialect(const Model& model, std::string_view dialect) {
  if (dialect.empty() || dialect_named(dialect).name == "native") {
    return {.text = to_string(model)};
  }
  return DialectPrinter(model, dialect_named(dialect)).print();
}

}  // namespace aggcheck
