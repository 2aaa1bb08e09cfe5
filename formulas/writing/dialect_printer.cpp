#include "formulas/writing/dialect_printer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "formulas/numbers/ball.hpp"
#include "formulas/numbers/weights.hpp"
#include "formulas/syntax/size_names.hpp"
#include "formulas/writing/adaptation.hpp"
#include "formulas/writing/computed_weights.hpp"
#include "formulas/writing/dialect_notation.hpp"
#include "formulas/writing/lowering.hpp"
#include "formulas/writing/printer.hpp"
#include "formulas/writing/renaming.hpp"
#include "formulas/writing/wfomc_form.hpp"

namespace aggcheck {
namespace {

/// Enough to fix a double, which is what the other tools compute with.
constexpr int rounded_digits = 17;
constexpr std::size_t example_size = 10;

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

class DialectPrinter {
 public:
  DialectPrinter(Model model, const Dialect& dialect)
      : model_(std::move(model)), dialect_(dialect) {}

  PrintedModel print() && {
    printed_.renamed = name_changes_for(dialect_, model_, printed_.notes);
    AdaptedModel adapted =
        adapted_to(dialect_, with_names(std::move(model_), printed_.renamed), printed_.notes);
    model_ = std::move(adapted.model);
    printed_.ends = std::move(adapted.ends);
    const std::string body = dialect_.wfomc ? wfomc_body() : declared_body();
    note_rounding();
    printed_.text = heading() + body;
    return std::move(printed_);
  }

 private:
  void note_rounding() {
    if (printed_.roundings.empty()) {
      return;
    }
    printed_.rounded = true;
    printed_.cost = cost_of(printed_.roundings);
    note_once(printed_.notes,
              fmt::format("weights are rounded to {} digits for {}: {}", rounded_digits,
                          dialect_.title, to_string(*printed_.cost)),
              "what cancels exactly with the exact weights now cancels only nearly, which "
              "'check --tolerance' allows for");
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
      note_once(printed_.notes, fmt::format("{} cannot take the log of zero", dialect_.title),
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
      cannot_express(dialect_, fmt::format("a weight beyond {0} or -{0}", max_double_exponent),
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

  void note_example_size(const std::string& domain, std::size_t size) {
    note_once(
        printed_.notes,
        fmt::format("{} needs a size for '{}', so it is given {}", dialect_.title, domain, size),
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
      note_once(printed_.notes,
                fmt::format("WFOMC takes only simple formulas, so it is given {}, from {} on",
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
