#include "formulas/writing/dialect_printer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "formulas/numbers/ball.hpp"
#include "formulas/numbers/weights.hpp"
#include "formulas/syntax/constructors.hpp"
#include "formulas/syntax/size_names.hpp"
#include "formulas/writing/lowering.hpp"
#include "formulas/writing/notation.hpp"
#include "formulas/writing/printer.hpp"
#include "formulas/writing/renaming.hpp"
#include "formulas/writing/wfomc_form.hpp"

namespace aggcheck {
namespace {

/// Enough to fix a double, which is what the other tools compute with.
constexpr int rounded_digits = 17;
constexpr std::size_t example_size = 10;
/// Of an exponential that a double can hold.
constexpr long max_exponent = 700;

bool is_huge_exponent(const Expression& expression) {
  const std::optional<std::string> digits = decimal(Weights().value(expression));
  return !digits || cln::abs(parse_decimal(*digits).value()) > Rational(max_exponent);
}

/// Whether pracmln or ProbCog can work the weight out. Only pracmln is known to have exp and sqrt.
bool is_computable(const Expression& weight, const Dialect& dialect) {
  const bool is_exp = weight.kind == Expression::Kind::exp;
  if ((is_exp || weight.kind == Expression::Kind::sqrt) && dialect.name != "pracmln") {
    return false;
  }
  return !(is_exp && sized_domains(weight).empty() && is_huge_exponent(weight.operands.front())) &&
         std::ranges::all_of(weight.operands, [&](const Expression& operand) {
           return is_computable(operand, dialect);
         });
}

std::string bare_argument(const Argument& argument) {
  return argument.name;
}

std::string prac_argument(const Argument& argument) {
  return argument.constant ? argument.name : "?" + argument.name;
}

std::string prac_binder(const Formula& quantified) {
  return fmt::format("EXIST {} ", prac_argument(quantified.arguments.front()));
}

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
  if (dialect.variables == Dialect::Variables::question_mark) {
    return {.unequal = "", .argument = prac_argument, .binder = prac_binder};
  }
  if (!dialect.wfomc) {
    return {.unequal = "", .argument = bare_argument};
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

/// Every number gets a point, since Python 2 rounds a division of whole numbers down. Where one
/// size could be divided by another, each is multiplied by such a number.
std::string python_expression(const Expression& weight) {
  const std::string native = to_string(weight);
  const std::string opening = "size(";
  const bool several_sizes = native.find(opening) != native.rfind(opening);
  std::string text;
  for (std::size_t at = 0; at < native.size();) {
    if (native.compare(at, opening.size(), opening) == 0) {
      const std::size_t from = at + opening.size();
      at = native.find(')', from) + 1;
      const std::string call = "domSize(" + native.substr(from, at - from);
      text += several_sizes ? fmt::format("(1.0*{})", call) : call;
      continue;
    }
    if (std::isdigit(static_cast<unsigned char>(native[at])) == 0) {
      text += native[at++];
      continue;
    }
    std::size_t end = native.find_first_not_of("0123456789.", at);
    if (end != std::string::npos && native[end] == 'e') {
      end = native.find_first_not_of("0123456789", end + 2);
    }
    const std::string number = native.substr(at, end - at);
    text += number;
    text += number.find_first_of(".e") == std::string_view::npos ? ".0" : "";
    at += number.size();
  }
  return text;
}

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

/// Lists with each domain the constants that only formulas name.
void list_named_constants(Model& model) {
  for (Domain& domain : model.domains) {
    NameSet listed(domain.constants.begin(), domain.constants.end());
    for (const Statement& statement : model.statements) {
      for (const Argument& constant : named_constants(statement.formula)) {
        if (constant.domain == domain.name && listed.insert(constant.name).second) {
          domain.constants.push_back(constant.name);
        }
      }
    }
  }
}

/// Whether the members are those that WFOMC makes up for `d = 5`.
bool has_default_members(const Domain& domain) {
  std::size_t index = 0;
  return std::ranges::all_of(domain.constants, [&](const std::string& member) {
    return member == domain.name + std::to_string(index++);
  });
}

std::string cardinality_line(const Formula& count) {
  const char* sign = count.kind == Formula::Kind::at_least  ? ">="
                     : count.kind == Formula::Kind::at_most ? "<="
                                                            : "=";
  return fmt::format("|{}| {} {}\n", count.operands.front().predicate, sign, count.bound);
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

/// How the tool must be run for the text to mean what it should.
std::string advice_for(const Dialect& dialect) {
  if (dialect.name == "pracmln") {
    return fmt::format("For pracmln, with the grammar {}.",
                       dialect.grammar == "prac" ? "PRACGrammar" : "StandardGrammar");
  }
  if (dialect.forclift) {
    return "For Forclift, without its flag --alchemy, which would split the weights.";
  }
  if (dialect.wfomc) {
    return "For WFOMC, in a file whose name ends in .mln.";
  }
  return dialect.splits_weights ? "For Alchemy. Name with -ow each predicate of which the evidence "
                                  "lists only some atoms."
                                : "For ProbCog, which needs no flag.";
}

/// The native syntax has `grade?`, but takes it for a feature of pracmln unless it is told.
std::string native_text(const Model& model) {
  const bool partial = std::ranges::any_of(model.predicates, [](const Predicate& predicate) {
    return std::ranges::count(predicate.slots, Predicate::Values::at_most_one,
                              &Predicate::Slot::values) > 0;
  });
  return (partial ? "#dialect native\n" : "") + to_string(model);
}

/// The literals of a conjunction and the rest of it, if that has fewer variables and so needs a
/// name with fewer atoms. Otherwise the rest is the whole formula.
std::pair<std::vector<Formula>, Formula> apart_from_literals(Formula formula) {
  if (formula.kind != Formula::Kind::conjunction) {
    return {{}, std::move(formula)};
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
    return {{}, std::move(formula)};
  }
  return {std::move(literals), std::move(rest)};
}

class DialectPrinter {
 public:
  DialectPrinter(Model model, const Dialect& dialect)
      : model_(std::move(model)), dialect_(dialect) {}

  PrintedModel print() && {
    printed_.renamed = name_changes_for(dialect_, model_, printed_.notes);
    model_ = with_names(std::move(model_), printed_.renamed);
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
    const std::string body = dialect_.wfomc ? wfomc_body() : declared_body();
    note_rounding();
    printed_.text = heading() + body;
    return std::move(printed_);
  }

 private:
  void note(std::string message, std::string hint) {
    if (std::ranges::find(printed_.notes, message, &Diagnostic::message) == printed_.notes.end()) {
      printed_.notes.push_back({.message = std::move(message), .hint = std::move(hint)});
    }
  }

  void note_rounding() {
    if (printed_.roundings.empty()) {
      return;
    }
    printed_.rounded = true;
    printed_.cost = cost_of(printed_.roundings);
    note(fmt::format("weights are rounded to {} digits for {}: {}", rounded_digits, dialect_.title,
                     to_string(*printed_.cost)),
         "what cancels exactly with the exact weights now cancels only nearly, which "
         "'check --tolerance' allows for");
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
    note("Alchemy would split a weight over clauses, so a new predicate Whole... names a part",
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
      auto [literals, named] = apart_from_literals(std::move(statement.formula));
      statement.formula = std::move(named);
      const Formula atom = new_abbreviation(statement, in_base);
      literals.push_back(atom);
      statements.push_back({std::exchange(statement.weight, std::nullopt),
                            conjunction_of(std::move(literals)), statement.span});
      statement.formula = joined(Formula::Kind::equivalence, atom, std::move(statement.formula));
    }
    if (!statement.weight && (dialect_.splits_weights || dialect_.name == "probcog")) {
      note(fmt::format("{} stores a hard formula as a large finite weight", dialect_.title),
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
        printed_.ends.push_back(statements.size());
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
        note(fmt::format("{0} has no propositions, so '{1}' is written '{1}(It)'", dialect_.title,
                         predicate.name),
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

  [[nodiscard]] std::string comment(std::string_view directive) const {
    return fmt::format("{} aggcheck: {}\n", dialect_.wfomc ? "#" : "//", directive);
  }

  std::string formulas() {
    std::string text;
    const std::size_t count = model_.statements.size();
    for (std::size_t line = 0; line < count; ++line) {
      text += line == model_.addition_from ? comment("#addition") : "";
      const Statement& statement = model_.statements[line];
      const std::string formula = spell(statement.formula, notation_of(dialect_));
      text += statement.weight ? fmt::format("{} {}\n", weight_text(statement), formula)
                               : formula + ".\n";
      soft_formulas_ += statement.weight ? 1 : 0;
    }
    text += count == model_.addition_from ? comment("#addition") : "";
    return text;
  }

  std::string size_weight_text(const Statement& statement, const std::string& size) {
    const Expression& weight = *statement.weight;
    if (!dialect_.python || !is_computable(weight, dialect_)) {
      cannot_express(dialect_,
                     fmt::format("the weight {}, which depends on {}", to_string(weight), size),
                     statement.span);
    }
    if (find_kind(weight, Expression::Kind::log) != nullptr) {
      note(fmt::format("{} cannot take the log of zero", dialect_.title),
           "at a size at which a weight is log(0), write a hard formula in its place");
    }
    return python_expression(weight);
  }

  std::string weight_text(const Statement& statement) {
    using Kind = Expression::Kind;
    const Expression& weight = *statement.weight;
    std::map<std::string, Expression> sizes;
    for (const auto& [domain, span] : sized_domains(weight)) {
      sizes.emplace(size_name(domain), Expression());
    }
    const Expression without_sizes = with_values(weight, sizes);
    if (const Expression* parameter = find_kind(without_sizes, Kind::parameter)) {
      throw InputError({statement.span,
                        fmt::format("{} cannot express the symbolic weight '{}'", dialect_.title,
                                    parameter->parameter),
                        fmt::format("give it a value, as in --set {}=0.5", parameter->parameter)});
    }
    if (!sizes.empty()) {
      return size_weight_text(statement, sizes.begin()->first);
    }
    if (dialect_.wfomc && is_huge_exponent(weight)) {
      cannot_express(dialect_, fmt::format("a weight beyond {0} or -{0}", max_exponent),
                     statement.span);
    }
    const std::optional<Rational> rational = rational_value(weight);
    if (const std::optional<std::string> exact =
            rational ? exact_decimal(*rational) : std::nullopt) {
      return *exact;
    }
    if (dialect_.python && is_computable(weight, dialect_)) {
      return python_expression(weight);
    }
    const Real value = Weights().value(weight);
    const std::optional<std::string> digits = decimal(value, rounded_digits);
    if (!digits) {
      cannot_express(dialect_, fmt::format("the weight {}", to_string(weight)), statement.span);
    }
    const Rational written = parse_decimal(*digits).value();
    if (is_zero(value - Real(written)) != Answer::yes) {
      printed_.roundings.push_back({soft_formulas_, weight, written});
      for (const Argument& variable : free_variables(statement.formula)) {
        printed_.roundings.back().domains.push_back(variable.domain);
      }
    }
    return *digits;
  }

  /// What the tool's user must know, and the directives, all in the tool's comments.
  [[nodiscard]] std::string heading() const {
    const char* mark = dialect_.wfomc ? "#" : "//";
    std::string text = fmt::format("{} {}\n", mark, advice_for(dialect_));
    if (printed_.cost) {
      text += fmt::format("{} Weights are rounded: {}.\n", mark, to_string(*printed_.cost));
    }
    std::vector<std::string> lines = directive_lines(model_);
    lines.insert(lines.begin(), fmt::format("#dialect {}", dialect_.grammar));
    for (const std::string& line : lines) {
      text += comment(line);
    }
    return text;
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

  void note_example_size(const std::string& domain, std::size_t size) {
    note(fmt::format("{} needs a size for '{}', so it is given {}", dialect_.title, domain, size),
         "any other size will do");
  }

  /// Forclift needs a size; the other tools take the members that they meet in the evidence.
  std::string domain_lines(const std::vector<Domain>& as_declared) {
    std::string text;
    for (std::size_t index = 0; index < model_.domains.size(); ++index) {
      const Domain& domain = model_.domains[index];
      const std::string members = fmt::format("{{{}}}", fmt::join(domain.constants, ", "));
      std::string value = members;
      if (dialect_.forclift && as_declared[index].constants.empty()) {
        const std::size_t size = std::max(example_size, domain.constants.size());
        note_example_size(domain.name, size);
        value = fmt::format("{} {}", size, members);
      } else if (domain.constants.empty()) {
        continue;
      }
      text += fmt::format("{} = {}\n", domain.name, value);
    }
    return text;
  }

  std::string declared_body() {
    const std::vector<Domain> as_declared = model_.domains;
    if (dialect_.forclift) {
      list_named_constants(model_);
    }
    std::string text = domain_lines(as_declared);
    for (const Predicate& predicate : model_.predicates) {
      text += to_string(predicate) + "\n";
    }
    return text + "\n" + formulas();
  }

  std::string wfomc_domain() {
    const Domain& domain = model_.domains.front();
    if (domain.constants.empty()) {
      note_example_size(domain.name, example_size);
      return fmt::format("{} = {}\n", domain.name, example_size);
    }
    if (has_default_members(domain)) {
      return fmt::format("{} = {}\n", domain.name, domain.constants.size());
    }
    return fmt::format("{} = {{{}}}\n", domain.name, fmt::join(domain.constants, ", "));
  }

  std::string wfomc_body() {
    list_named_constants(model_);
    WfomcForm form = wfomc_form(std::move(model_));
    model_ = std::move(form.model);
    if (!form.auxiliaries.empty()) {
      note(fmt::format("WFOMC takes only simple formulas, so it is given {}, from {} on",
                       counted(form.auxiliaries.size(), "hidden predicate"),
                       form.auxiliaries.front()),
           "hard formulas define each, so no probability changes");
    }
    std::string text = formulas();
    text += "\n" + wfomc_domain();
    for (const Formula& count : form.cardinalities) {
      text += cardinality_line(count);
    }
    for (const Formula& literal : form.evidence) {
      text += spell(literal, notation_of(dialect_));
      text += &literal == &form.evidence.back() ? "\n" : ", ";
    }
    return text;
  }

  Model model_;
  const Dialect& dialect_;
  PrintedModel printed_;
  std::size_t abbreviations_ = 0;
  /// How many have been written.
  std::size_t soft_formulas_ = 0;
};

}  // namespace

PrintedModel print_in_dialect(const Model& model, std::string_view dialect) {
  if (dialect.empty() || dialect_named(dialect).name == "native") {
    return {.text = native_text(model)};
  }
  const Dialect& given = dialect_named(dialect);
  if (given.tuffy) {
    throw InputError({.message = "Tuffy's dialect is read, but not written",
                      .hint = "Alchemy's is the nearest"});
  }
  const Dialect& named = given.wfomc ? dialects::wfomc : given;
  // pracmln reads the PRAC grammar unless it is told otherwise.
  const bool is_prac = &named == &dialects::pracmln && model.grammar != named.grammar;
  return DialectPrinter(model, is_prac ? dialects::prac : named).print();
}

}  // namespace aggcheck
