#include "engine/coq/claim.hpp"

#include <algorithm>
#include <set>

#include "engine/coq/not_covered.hpp"
#include "engine/coq/plain_formulas.hpp"
#include "engine/coq/terms.hpp"
#include "formulas/invariant.hpp"
#include "formulas/logic/importer.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/questions/size_weights.hpp"
#include "formulas/reading/reader.hpp"
#include "formulas/syntax/constructors.hpp"

namespace aggcheck::coq {
namespace {

using Settings = std::map<std::string, Expression>;

/// Coq's numerals for labels and individuals are unary.
constexpr std::size_t most_lines = 1000;
constexpr std::size_t most_names = 200;

/// A range of one point sets its parameter too.
Settings settings_of(const PosedQuestion& posed) {
  Settings settings;
  for (const auto& [name, text] : posed.question.settings) {
    settings.emplace(name, read_expression({.name = "--set " + name, .text = text}));
  }
  for (const auto& [name, value] : posed.weights.bindings()) {
    if (const std::optional<Rational> point = value.rational()) {
      settings.emplace(name, Expression{.number = *point});
    }
  }
  return settings;
}

Line line_of(const Statement& statement, bool distinct, Line::Side side, const Settings& settings) {
  return {.side = side,
          .weight =
              statement.weight ? std::optional(term_of(*statement.weight, settings)) : std::nullopt,
          .formula = plain_formula(statement, distinct),
          .variables = free_variables(statement.formula),
          .span = statement.span};
}

/// Every line is a factor, but for the soft lines of the base.
void add_addition(Claim& claim, const PosedQuestion& posed, const Settings& settings) {
  const AddedPredicates added(posed.children, posed.hidden);
  for (std::size_t side = 0; side < posed.models.size(); ++side) {
    const Model& model = posed.models[side];
    for (std::size_t line = 0; line < model.statements.size(); ++line) {
      const bool in_base = side > 0 || is_in_base(posed, added, line);
      if (!in_base || !model.statements[line].weight) {
        claim.of_factor.push_back({claim.lines.size()});
      }
      claim.lines.push_back(line_of(model.statements[line], model.distinct,
                                    in_base ? Line::Side::before : Line::Side::after, settings));
    }
  }
}

/// Lines with the same formula are one factor, unless their weights cancel.
void add_comparison(Claim& claim, const PosedQuestion& posed, const Settings& settings) {
  Importer importer;
  for (const Model& model : posed.models) {
    importer.declare(model);
  }
  std::map<std::tuple<bool, Node, std::vector<Term>>, std::size_t> positions;
  std::vector<std::pair<Labels, Real>> groups;
  for (std::size_t side = 0; side < posed.models.size(); ++side) {
    const Model& model = posed.models[side];
    for (const Statement& statement : model.statements) {
      const Factor factor = importer.import(statement, model.distinct);
      const auto [position, is_new] = positions.try_emplace(
          {statement.weight.has_value(), factor.formula, factor.variables}, groups.size());
      auto& [labels, weight] = is_new ? groups.emplace_back() : groups[position->second];
      labels.push_back(claim.lines.size());
      if (statement.weight) {
        weight = weight + (side == 0 ? 1 : -1) * posed.weights.value(*statement.weight);
      }
      claim.lines.push_back(line_of(statement, model.distinct,
                                    side == 0 ? Line::Side::after : Line::Side::before, settings));
    }
  }
  for (const auto& [labels, weight] : groups) {
    const Line& first = claim.lines[labels.front()];
    const bool weighs_nothing = first.weight && is_zero(weight) == Answer::yes;
    if (weighs_nothing || (!first.weight && first.side != claim.lines[labels.back()].side)) {
      claim.cancelling.push_back(labels);
    }
    if (!weighs_nothing) {
      claim.of_factor.push_back(labels);
    }
  }
}

/// Two formulas are equivalent iff demanding that they agree rules no world out.
void add_agreement(Claim& claim, const Model& model) {
  Formula agreement = joined(Formula::Kind::equivalence, plain_formula(model.statements[0], false),
                             plain_formula(model.statements[1], false));
  const std::vector<Argument> variables = free_variables(
      joined(Formula::Kind::equivalence, model.statements[0].formula, model.statements[1].formula));
  claim.of_factor.push_back({claim.lines.size()});
  claim.lines.push_back({.formula = std::move(agreement), .variables = variables});
}

/// The last factors of a problem are those of its functional predicates. One that no formula
/// mentions has none, and is given.
void add_marks(Claim& claim, const PosedQuestion& posed) {
  const std::vector<Factor>& factors = posed.problem.factors;
  std::set<std::string> done;
  for (const Model& model : posed.models) {
    for (const Predicate& predicate : model.predicates) {
      const std::optional<Formula> formula = one_value(predicate);
      const std::size_t next = claim.of_factor.size();
      const bool is_factor = next < factors.size() &&
                             factors[next].span.source == predicate.span.source &&
                             factors[next].span.offset == predicate.span.offset;
      if (!formula || (!done.insert(predicate.name).second && !is_factor)) {
        continue;
      }
      const Factor::Use use = is_factor ? factors[next].use : Factor::Use::given;
      Line line{.side = use == Factor::Use::weighed ? Line::Side::after : Line::Side::before,
                .formula = *formula,
                .variables = free_variables(*formula),
                .span = predicate.span,
                .marked = predicate};
      Labels labels{claim.lines.size()};
      claim.lines.push_back(line);
      if (claim.compares && use == Factor::Use::given) {
        line.side = Line::Side::after;
        labels.push_back(claim.lines.size());
        claim.lines.push_back(std::move(line));
        claim.cancelling.push_back(labels);
      }
      if (is_factor) {
        claim.of_factor.push_back(labels);
      }
    }
  }
}

void add_parameters_of(const Expression& term, std::set<std::string>& names) {
  if (term.kind == Expression::Kind::parameter) {
    names.insert(term.parameter);
  }
  for (const Expression& operand : term.operands) {
    add_parameters_of(operand, names);
  }
}

void add_parameters(Claim& claim, const std::vector<Model>& models) {
  std::set<std::string> names;
  for (const Line& line : claim.lines) {
    if (line.weight) {
      add_parameters_of(*line.weight, names);
    }
  }
  claim.parameters.assign(names.begin(), names.end());
  for (const Model& model : models) {
    std::ranges::copy_if(model.parameters, std::back_inserter(claim.ranges),
                         [&](const Parameter& range) { return names.contains(range.name); });
  }
}

void require_statable(const PosedQuestion& posed) {
  if (posed.question.kind == Question::Kind::conditional) {
    throw NotCovered({.message = "Semantics.v does not define conditional distributions",
                      .hint = "compare the whole distributions, without --conditional"});
  }
  if (has_size_weights(posed.models)) {
    throw NotCovered({.message = "Semantics.v has no weights that depend on a population's size"});
  }
  std::size_t lines = 0;
  for (const Model& model : posed.models) {
    lines += model.statements.size();
  }
  std::size_t names = 0;
  for (const Population& population : posed.problem.vocabulary.populations) {
    names += population.named.size();
  }
  if (lines > most_lines || names > most_names) {
    throw NotCovered({.message = "a proof is written for at most " +
                                 counted(most_lines, "formula") + " and " +
                                 counted(most_names, "constant")});
  }
}

}  // namespace

Claim claim_of(const PosedQuestion& posed) {
  require_statable(posed);
  const Question::Kind kind = posed.question.kind;
  Claim claim{.compares = kind != Question::Kind::dependence,
              .vocabulary = posed.problem.vocabulary};
  for (const Population& population : claim.vocabulary.populations) {
    claim.populations.emplace(population.name, static_cast<DomainId>(claim.populations.size()));
  }
  for (const Relation& relation : claim.vocabulary.relations) {
    claim.predicates.emplace(relation.name, static_cast<PredicateId>(claim.predicates.size()));
  }
  if (kind == Question::Kind::formulas) {
    add_agreement(claim, posed.models[0]);
  } else {
    (claim.compares ? add_comparison : add_addition)(claim, posed, settings_of(posed));
  }
  add_marks(claim, posed);
  invariant(claim.of_factor.size() == posed.problem.factors.size(), "each factor has its lines");
  add_parameters(claim, posed.models);
  return claim;
}

}  // namespace aggcheck::coq
