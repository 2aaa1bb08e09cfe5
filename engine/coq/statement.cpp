#include "engine/coq/statement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/coq/conditions.hpp"
#include "engine/coq/names.hpp"
#include "engine/coq/terms.hpp"

namespace aggcheck::coq {
namespace {

using Texts = std::vector<std::string>;

std::string_view sign_of(Formula::Kind kind) {
  using enum Formula::Kind;
  static const std::map<Formula::Kind, std::string_view> signs{
      {conjunction, " ^ "},   {disjunction, " v "}, {implication, " => "},
      {equivalence, " <=> "}, {exists, "EXIST"},    {forall, "FORALL"},
      {at_least, "EXIST>="},  {at_most, "EXIST<="}, {exactly, "EXIST="}};
  return signs.at(kind);
}

bool is_inequality(const Formula& formula) {
  return formula.kind == Formula::Kind::negation &&
         formula.operands[0].kind == Formula::Kind::equality;
}

class StatementWriter {
 public:
  /// Predicates and populations choose their names first.
  explicit StatementWriter(const Claim& claim) : claim_(claim) {
    for (const Relation& relation : claim.vocabulary.relations) {
      static_cast<void>(predicate(relation.name));
    }
    for (const Population& own : claim.vocabulary.populations) {
      static_cast<void>(population(own.name));
    }
    for (const std::string& name : claim.parameters) {
      parameters_.emplace(name, names_.of("parameter", name));
      parameter_list_ += ' ' + parameters_.at(name);
    }
  }

  std::string text(bool holds) {
    const char* before = claim_.compares ? "old" : "base";
    const char* after = claim_.compares ? "new" : "addition";
    std::string file = "Require Import Semantics.\nImport Spelling.\n\n";
    file += populations_text();
    file += predicates_text();
    file += renamings_text();
    file += model_text(before, Line::Side::before);
    file += model_text(after, Line::Side::after);
    file += "Definition claim : Prop :=\n";
    if (!parameters_.empty()) {
      file += fmt::format("  {}{} : real,\n", holds ? "forall" : "exists", parameter_list_);
    }
    for (const std::string& condition : conditions()) {
      file += fmt::format("  {} {}\n", condition, holds ? "->" : "/\\");
    }
    return file + fmt::format("  {}{} [{}] {} [{}] {}.\n", holds ? "" : "~ ",
                              claim_.compares ? "same_distribution" : "dependent",
                              fmt::join(extents(), "; "), applied(before), fmt::join(added(), "; "),
                              applied(after));
  }

 private:
  const std::string& predicate(const std::string& name) { return names_.of("predicate", name); }
  const std::string& population(const std::string& name) { return names_.of("population", name); }

  const std::string& argument(const Argument& own) {
    return names_.of((own.constant ? "constant of " : "variable of ") + own.domain, own.name);
  }

  std::string binder(const Argument& variable) {
    return fmt::format("{} : {},", argument(variable), population(variable.domain));
  }

  /// Only a literal goes without brackets, so that a reader need know no precedence.
  std::string operand_text(const Formula& formula) {
    const bool is_literal = formula.operands.empty() || formula.kind == Formula::Kind::negation;
    return is_literal ? formula_text(formula) : '(' + formula_text(formula) + ')';
  }

  std::string quantifier_text(const Formula& formula) {
    const bool counts = formula.kind >= Formula::Kind::at_least;
    const std::string bound = counts ? fmt::format(" {}", formula.bound) : "";
    const std::string variable = binder(formula.arguments[0]);
    return fmt::format("{}{} {} {}", sign_of(formula.kind), bound, variable,
                       formula_text(formula.operands[0]));
  }

  std::string formula_text(const Formula& formula) {
    using enum Formula::Kind;
    if (is_quantifier(formula.kind)) {
      return quantifier_text(formula);
    }
    const bool differs = is_inequality(formula);
    Texts parts;
    for (const Argument& own : (differs ? formula.operands[0] : formula).arguments) {
      parts.push_back(argument(own));
    }
    if (differs || formula.kind == equality) {
      return fmt::format("{}", fmt::join(parts, differs ? " != " : " = "));
    }
    if (formula.kind == atom) {
      const std::string& name = predicate(formula.predicate);
      return parts.empty() ? name : fmt::format("{}({})", name, fmt::join(parts, ", "));
    }
    if (formula.operands.empty()) {
      return formula.kind == truth ? "TRUE" : "!TRUE";
    }
    if (formula.kind == negation) {
      const std::string negated = formula_text(formula.operands[0]);
      return formula.operands[0].kind == atom ? '!' + negated : "!(" + negated + ')';
    }
    for (const Formula& operand : formula.operands) {
      parts.push_back(operand_text(operand));
    }
    return fmt::format("{}", fmt::join(parts, sign_of(formula.kind)));
  }

  std::string line_text(const Line& line) {
    std::string text;
    for (const Argument& variable : line.variables) {
      text += fmt::format("each {} ", binder(variable));
    }
    text += line.weight ? fmt::format("Soft ({})", real_text(*line.weight, parameters_)) : "Hard";
    return fmt::format("{} {{{{ {} }}}}", text, formula_text(line.formula));
  }

  static std::string origin_of(const Line& line) {
    if (line.marked) {
      return "a functional argument of " + line.marked->name;
    }
    return line.span.source ? fmt::format("{}:{}", line.span.source->name, line.span.line())
                            : "the two formulas agree, which rules out no world if the claim holds";
  }

  std::string model_text(std::string_view name, Line::Side side) {
    Texts lines;
    for (const Line& line : claim_.lines) {
      if (line.side == side) {
        lines.push_back(
            fmt::format("\n  (* {} *)\n  {}", comment_text(origin_of(line)), line_text(line)));
      }
    }
    const std::string binders =
        parameters_.empty() ? "" : fmt::format(" ({} : real)", parameter_list_.substr(1));
    return fmt::format("Definition {}{} : model := [{}{}].\n\n", name, binders,
                       fmt::join(lines, ";"), lines.empty() ? "" : "\n");
  }

  std::string populations_text() {
    std::string text;
    for (const Population& own : claim_.vocabulary.populations) {
      const std::string& name = population(own.name);
      text += fmt::format("Definition {} := {}%nat.\n", name, claim_.populations.at(own.name));
      for (std::size_t member = 0; member < own.named.size(); ++member) {
        text += fmt::format("Definition {} := ({}, {}%nat).\n",
                            argument({own.named[member], own.name, true}), name, member);
      }
    }
    return text;
  }

  std::string predicates_text() {
    std::string text;
    for (const Relation& relation : claim_.vocabulary.relations) {
      Texts places;
      for (const DomainId domain : relation.domains) {
        places.push_back(population(claim_.vocabulary.populations[domain].name));
      }
      text += fmt::format("Definition {} := Predicate {} [{}].\n", predicate(relation.name),
                          claim_.predicates.at(relation.name), fmt::join(places, "; "));
    }
    return text + '\n';
  }

  [[nodiscard]] std::string renamings_text() const {
    std::string text;
    for (const auto& [identifier, name] : names_.changed()) {
      text += fmt::format("(* {} stands for {} *)\n", identifier, comment_text(name));
    }
    return text.empty() ? text : text + '\n';
  }

  [[nodiscard]] std::string range_text(const Parameter& range) const {
    std::string text = parameters_.at(range.name);
    if (range.lower) {
      text = fmt::format("{} {} {}", real_text(term_of(range.lower->value)),
                         range.lower->included ? "<=" : "<", text);
    }
    if (range.upper) {
      text += fmt::format(" {} {}", range.upper->included ? "<=" : "<",
                          real_text(term_of(range.upper->value)));
    }
    return text;
  }

  [[nodiscard]] Texts conditions() const {
    Texts texts;
    const auto add = [&](const std::string& text) {
      if (std::ranges::find(texts, text) == texts.end()) {
        texts.push_back(text);
      }
    };
    for (const Parameter& range : claim_.ranges) {
      if (range.lower || range.upper) {
        add(range_text(range));
      }
    }
    for (const Expression& term : doubtful_terms(claim_)) {
      const std::string operand = real_text(term.operands[0], parameters_);
      if (term.kind == Expression::Kind::reciprocal) {
        add(operand + " <> 0");
      } else {
        add((term.kind == Expression::Kind::log ? "0 < " : "0 <= ") + operand);
      }
    }
    return texts;
  }

  Texts extents() {
    Texts texts;
    for (const Population& own : claim_.vocabulary.populations) {
      const bool is_open = own.extent == Population::Extent::open;
      texts.push_back(fmt::format("{} {} {}", is_open ? "any_size_from" : "fixed_size",
                                  population(own.name), least_size(own)));
    }
    return texts;
  }

  Texts added() {
    Texts texts;
    for (const Relation& relation : claim_.vocabulary.relations) {
      if (relation.role == Role::summed) {
        texts.push_back(predicate(relation.name));
      }
    }
    return texts;
  }

  [[nodiscard]] std::string applied(const std::string& model) const {
    return parameters_.empty() ? model : fmt::format("({}{})", model, parameter_list_);
  }

  const Claim& claim_;
  Names names_;
  std::map<std::string, std::string> parameters_;
  /// Each after a space.
  std::string parameter_list_;
};

}  // namespace

std::string statement_text(const Claim& claim, bool holds) {
  return StatementWriter(claim).text(holds);
}

}  // namespace aggcheck::coq
