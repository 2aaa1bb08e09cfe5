#include "engine/pipeline/conversion/conversion.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/pipeline/conversion/exporter.hpp"
#include "engine/pipeline/normalizer/normalizer.hpp"
#include "formulas/logic/importer.hpp"
#include "formulas/nets/probabilities.hpp"
#include "formulas/reading/draft.hpp"
#include "formulas/syntax/size_names.hpp"

namespace aggcheck {
namespace {

using Kind = Formula::Kind;

bool occurs_in_atom(const Argument& argument, const Formula& formula) {
  if (formula.kind == Kind::atom) {
    return std::ranges::find(formula.arguments, argument) != formula.arguments.end();
  }
  return std::ranges::any_of(
      formula.operands, [&](const Formula& operand) { return occurs_in_atom(argument, operand); });
}

/// Writes one statement so that it reads back with the same scope and the same domains. What
/// simplified away still counts, so it is mentioned again in a tautology.
class StatementWriter {
 public:
  StatementWriter(const Model& model, Exporter exporter, std::vector<Argument> constants)
      : model_(model), exporter_(std::move(exporter)), constants_(std::move(constants)) {}

  Formula write(Node node, const std::vector<Term>& scope) {
    std::vector<Argument> held;
    held.reserve(scope.size());
    for (const Term term : scope) {
      held.push_back(exporter_.argument(term));
    }
    Formula formula = exporter_.formula(node);
    anchor_bound_variables(formula);
    std::vector<Argument> mentioned = free_variables(formula);
    std::ranges::copy(named_constants(formula), std::back_inserter(mentioned));
    for (const Argument& argument : held) {
      if (std::ranges::find(mentioned, argument) == mentioned.end() ||
          lacks_domain(argument, formula)) {
        conjoin(formula, tautology(argument));
      }
    }
    return formula;
  }

 private:
  [[nodiscard]] bool lacks_domain(const Argument& argument, const Formula& formula) const {
    return model_.domains.size() > 1 && !occurs_in_atom(argument, formula);
  }

  static void conjoin(Formula& formula, Formula more) {
    if (formula.kind == Kind::conjunction) {
      formula.operands.push_back(std::move(more));
    } else if (formula.kind == Kind::truth) {
      formula = std::move(more);
    } else {
      formula = joined(Kind::conjunction, std::move(formula), std::move(more));
    }
  }

  void anchor_bound_variables(Formula& formula) {
    for (Formula& operand : formula.operands) {
      anchor_bound_variables(operand);
    }
    if (is_quantifier(formula.kind) && lacks_domain(formula.arguments[0], formula.operands[0])) {
      conjoin(formula.operands[0], tautology(formula.arguments[0]));
    }
  }

  /// Without a predicate, only a constant can tell the reader which domain is meant.
  [[nodiscard]] Formula tautology_by_equality(const Argument& argument) const {
    const auto named = std::ranges::find(constants_, argument.domain, &Argument::domain);
    if (named == constants_.end() || *named == argument) {
      return {.kind = Kind::equality, .arguments = {argument, argument}};
    }
    const Formula equal{.kind = Kind::equality, .arguments = {argument, *named}};
    return joined(Kind::disjunction, equal, negated(equal));
  }

  [[nodiscard]] Formula tautology(const Argument& argument) const {
    const Predicate* predicate = narrowest_predicate(model_, argument.domain);
    if (predicate == nullptr) {
      return tautology_by_equality(argument);
    }
    Formula atom{.kind = Kind::atom, .predicate = predicate->name};
    for (const Predicate::Slot& slot : predicate->slots) {
      const Argument any{fmt::format("any{}", atom.arguments.size() + 1), slot.domain};
      atom.arguments.push_back(slot.domain == argument.domain ? argument : any);
    }
    Formula result = joined(Kind::disjunction, atom, negated(atom));
    for (const Argument& place : atom.arguments) {
      if (place != argument) {
        result = quantified(Kind::forall, place, std::move(result));
        result.other = model_.distinct;
      }
    }
    return result;
  }

  const Model& model_;
  Exporter exporter_;
  std::vector<Argument> constants_;
};

class Converter {
 public:
  Converter(const PosedQuestion& posed, bool distinct) : posed_(posed), result_(posed.models[0]) {
    importer_.declare(result_);
    result_.statements.clear();
    result_.distinct = distinct;
    if (result_.addition_from) {
      result_.addition_from = 0;
    }
    for (const auto& [name, text] : posed.question.settings) {
      replace_parameter(result_, name, to_expression(posed.weights.bindings().at(name)));
    }
    std::erase_if(result_.parameters, [&](const Parameter& parameter) {
      return posed.question.settings.contains(parameter.name);
    });
    for (const Parameter& parameter : result_.parameters) {
      reserved_.insert(parameter.name);
    }
  }

  [[nodiscard]] FormulaGraph& graph() { return *importer_.graph(); }

  /// The statements are taken in their order.
  [[nodiscard]] Factor import(const Statement& statement) {
    ++imported_;
    constants_ = named_constants(statement.formula);
    return importer_.import(statement, posed_.models[0].distinct);
  }

  /// Those of the statement that was imported last.
  [[nodiscard]] Scope constants() {
    Scope terms;
    for (const Argument& named : constants_) {
      terms.push_back(importer_.constant(importer_.domain(named.domain), named.name));
    }
    std::ranges::sort(terms);
    return terms;
  }

  void add(const Statement& origin, const DistinctFormula& part) {
    Statement statement{.weight = origin.weight, .span = origin.span};
    if (origin.weight && !sized_domains(*origin.weight).empty()) {
      statement.weight = size_weight(*origin.weight, part.copies);
    } else if (origin.weight && (part.copies != 1 || !posed_.question.settings.empty())) {
      statement.weight = to_expression(Real(part.copies) * posed_.weights.value(*origin.weight));
    }
    StatementWriter writer(result_, {graph(), importer_.vocabulary(), room_, reserved_},
                           constants_);
    try {
      statement.formula = writer.write(part.formula, part.scope);
    } catch (const BudgetExceeded&) {
      throw BudgetExceeded("printed size",
                           fmt::format("the converted model has more than {} atoms, arguments and "
                                       "connectives",
                                       max_converted_size));
    }
    result_.statements.push_back(std::move(statement));
    if (imported_ <= posed_.models[0].addition_from.value_or(0)) {
      result_.addition_from = result_.statements.size();
    }
  }

  [[nodiscard]] Model take() && { return std::move(result_); }

 private:
  /// It keeps its written form, which says at which sizes it is log(0).
  [[nodiscard]] Expression size_weight(const Expression& written, const Integer& copies) const {
    std::map<std::string, Expression> settings;
    for (const auto& [name, text] : posed_.question.settings) {
      const Expression parameter{.kind = Expression::Kind::parameter, .parameter = name};
      settings.emplace(name, to_expression(posed_.weights.value(parameter)));
    }
    Expression weight = with_values(written, settings);
    if (copies == 1) {
      return weight;
    }
    return {.kind = Expression::Kind::product, .operands = {{.number = copies}, weight}};
  }

  const PosedQuestion& posed_;
  Model result_;
  Importer importer_;
  std::set<std::string> reserved_;
  std::vector<Argument> constants_;
  std::size_t imported_ = 0;
  Budget room_{max_converted_size};
};

}  // namespace

Model to_distinct(const PosedQuestion& posed, Budget& budget) {
  Converter converter(posed, true);
  Normalizer normalizer(converter.graph(), budget);
  for (const Statement& statement : posed.models[0].statements) {
    const Factor factor = converter.import(statement);
    const Scope constants = converter.constants();
    const Node neutral = Node::truth(!statement.weight);
    const std::vector<DistinctFormula> parts =
        normalizer.normalize(factor.formula, factor.variables, constants, neutral);
    for (const DistinctFormula& part : parts) {
      converter.add(statement, part);
    }
    // A formula that does nothing still makes its constants members of their populations.
    if (parts.empty() && !constants.empty()) {
      converter.add({.span = statement.span}, {.formula = Node::truth(true), .scope = constants});
    }
  }
  return std::move(converter).take();
}

Model to_ordinary(const PosedQuestion& posed) {
  Converter converter(posed, false);
  for (const Statement& statement : posed.models[0].statements) {
    const Factor factor = converter.import(statement);
    std::vector<Term> scope = factor.variables;
    std::ranges::copy(converter.constants(), std::back_inserter(scope));
    converter.add(statement, {.formula = factor.formula, .scope = scope});
  }
  return std::move(converter).take();
}

}  // namespace aggcheck
