#include "oracle/model_builder.hpp"

#include <algorithm>

namespace oracle {
namespace {

using Kind = Formula::Kind;

/// A formula that is false until the population is large enough.
Formula late_condition(ModelBuilder& builder, const std::vector<Term>& variables) {
  Random& random = builder.random;
  Palette palette = builder.palette;
  const Term counted{0, palette.first_bound + 2};
  palette.terms = variables;
  palette.terms.push_back(counted);
  palette.depth = 0;
  const Formula body = random_formula(random, palette, 1);
  const auto count = [&](const Formula& counted_body, int most) {
    const Kind kind = random.percent(50) ? Kind::at_least : Kind::exactly;
    const auto bound = static_cast<std::size_t>(random.between(1, most));
    return quantified(kind, counted, counted_body, bound);
  };
  const Formula first = count(body, 5);
  return random.percent(50) ? first : first & count(!body, 3);
}

void add_table_row(ModelBuilder& builder, const Formula& condition, const Formula& child) {
  std::vector<Statement>& statements = builder.trial.model.statements;
  if (builder.random.percent(25)) {
    const Formula value = builder.random.percent(50) ? child : !child;
    statements.push_back({.formula = joined(Kind::implication, condition, value)});
    return;
  }
  const auto [heads, tails] = random_coin(builder.random);
  statements.push_back({heads, condition & child});
  statements.push_back({tails, condition & !child});
}

}  // namespace

std::size_t ModelBuilder::add_population(Population population, bool named) {
  const std::size_t position = trial.vocabulary.populations.size();
  for (std::size_t index = 0; named && index < population.constants.size(); ++index) {
    palette.terms.push_back({position, index, true});
  }
  trial.vocabulary.populations.push_back(std::move(population));
  return position;
}

Formula ModelBuilder::declare(Predicate predicate) {
  Formula result = atom(trial.vocabulary.predicates.size());
  for (const std::size_t population : predicate.populations) {
    result.terms.push_back(blank(population));
  }
  trial.vocabulary.predicates.push_back(std::move(predicate));
  return result;
}

void ModelBuilder::add_parent(Predicate predicate) {
  palette.atoms.push_back(declare(std::move(predicate)));
}

Formula ModelBuilder::formula(const std::vector<Term>& variables, int most_atoms) {
  Palette wider = palette;
  wider.terms.insert(wider.terms.end(), variables.begin(), variables.end());
  return random_formula(random, wider, random.between(1, most_atoms));
}

void ModelBuilder::define(const Formula& child) {
  std::vector<Statement>& statements = trial.model.statements;
  const Formula condition = formula(child.terms);
  const int way = random.between(0, 9);
  if (way < 3) {
    statements.push_back({.formula = iff(child, condition)});
  } else if (way < 5) {
    statements.push_back({random_weight(random), iff(child, condition)});
  } else if (way < 6 && child.terms.empty()) {
    // The weight grows with the size, and the two terms of g change places between cells.
    const Formula pair = equality({0, 4}, {0, 4 + random.below(2)});
    const Formula copies = pair.terms[0] == pair.terms[1] ? pair : !pair;
    statements.push_back({random_weight(random), iff(child, condition) & copies});
  } else {
    add_table_row(*this, condition, child);
    add_table_row(*this, !condition, child);
  }
}

void ModelBuilder::add_cancelling(const std::vector<Term>& variables) {
  const Formula any = formula(variables);
  const Weight size = random_weight(random);
  trial.model.statements.push_back({size, any});
  trial.model.statements.push_back({size, !rewritten(random, any)});
}

Statement ModelBuilder::random_statement(const std::vector<Term>& variables) {
  const Formula any = formula(variables, 4);
  if (random.percent(20)) {
    return {.formula = any | formula(variables, 2)};
  }
  return {random_weight(random), any};
}

void ModelBuilder::spoil(const std::vector<Term>& variables) {
  std::vector<Statement>& statements = trial.model.statements;
  const int way = random.between(0, 9);
  if (way < 2 || statements.empty()) {
    statements.push_back(random_statement(variables));
    return;
  }
  Statement& victim = statements[random.below(statements.size())];
  if (way < 4 && victim.weight) {
    victim.weight = *victim.weight + random_weight(random);
    return;
  }
  const Formula late = late_condition(*this, free_variables(victim.formula));
  if (way < 7) {
    victim.formula = victim.weight ? victim.formula & !late : victim.formula | late;
    return;
  }
  const Formula rare = late & formula(free_variables(late), 1);
  if (way < 9) {
    statements.push_back({random_weight(random), rare});
  } else {
    statements.push_back({.formula = !rare});
  }
}

Trial ModelBuilder::finish() {
  if (random.percent(20)) {
    const Weight value = random.pick<Weight>({{}, log_of(2), weight(tenth, -10)});
    trial.set["w"] = text_of(value);
    trial.settings[parameter_w] = value;
  }
  if (random.percent(20)) {
    trial.set["alpha"] = "0.25";
    trial.settings[log_alpha] = log_of(1, 4);
    trial.settings[log_1_minus_alpha] = log_of(3, 4);
  }
  if (trial.vocabulary.populations.size() > 1) {
    for (Model* model : {&trial.model, &trial.other}) {
      for (Statement& statement : model->statements) {
        statement.formula = with_populations_shown(statement.formula, trial.vocabulary);
      }
    }
  }
  return trial;
}

}  // namespace oracle
