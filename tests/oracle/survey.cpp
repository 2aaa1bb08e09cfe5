#include "oracle/survey.hpp"

#include <algorithm>

namespace oracle {
namespace {

/// Every choice of sizes with `total` individuals in the populations from `sizes.size()` on.
void add_sizes(const Trial& trial, const Naming& naming, const Tuple& sizes, std::size_t total,
               std::vector<Tuple>& found) {
  const std::size_t next = sizes.size();
  if (next == naming.size()) {
    if (total == 0) {
      found.push_back(sizes);
    }
    return;
  }
  Tuple longer = sizes;
  longer.push_back(std::max<std::size_t>(naming[next].size(), 1));
  if (trial.vocabulary.populations[next].fixed) {
    add_sizes(trial, naming, longer, total, found);
    return;
  }
  for (; longer.back() <= total; ++longer.back()) {
    add_sizes(trial, naming, longer, total - longer.back(), found);
  }
}

/// The hard statements that speak of parents alone.
Model constraints_on_parents(Model model, const Vocabulary& vocabulary) {
  std::erase_if(model.statements, [&](const Statement& statement) {
    return statement.weight || mentions(statement.formula, Role::child, vocabulary) ||
           mentions(statement.formula, Role::hidden, vocabulary);
  });
  return model;
}

}  // namespace

Model functional_constraints(const Vocabulary& vocabulary) {
  Model model;
  for (std::size_t index = 0; index < vocabulary.predicates.size(); ++index) {
    const Predicate& predicate = vocabulary.predicates[index];
    if (predicate.functional.empty()) {
      continue;
    }
    std::vector<Term> terms;
    for (const std::size_t population : predicate.populations) {
      terms.push_back({.population = population, .index = terms.size()});
    }
    const auto kind = predicate.functional == "!" ? Formula::Kind::exactly : Formula::Kind::at_most;
    model.statements.push_back({.formula = quantified(kind, terms.back(), atom(index, terms), 1)});
  }
  return model;
}

bool same_ratio(const Weighing& left, const Weighing& right) {
  return same_value(left.value * right.reference, right.value * left.reference);
}

Scales::Scales(const Trial& trial) : varied_{Role::parent}, summed_{Role::child, Role::hidden} {
  if (trial.kind == Trial::Kind::conditional) {
    held_ = {Role::parent};
    varied_ = {Role::child};
    summed_ = {Role::hidden};
  }
  if (trial.kind == Trial::Kind::formulas) {
    const Formula agreement =
        iff(trial.model.statements.at(0).formula, trial.other.statements.at(0).formula);
    add(new_, {.statements = {{.formula = agreement}}}, trial);
    return;
  }
  const Model functional = functional_constraints(trial.vocabulary);
  add(new_, functional, trial);
  add(old_, functional, trial);
  add(new_, trial.model, trial);
  add(old_, trial.other, trial);
  if (trial.kind == Trial::Kind::dependence) {
    add(new_, trial.other, trial);
  }
  if (trial.kind == Trial::Kind::conditional) {
    // Parents that either model rules out have no two conditional distributions to compare.
    add(new_, constraints_on_parents(trial.other, trial.vocabulary), trial);
    add(old_, constraints_on_parents(trial.model, trial.vocabulary), trial);
  }
}

void Scales::add(Side& side, const Model& model, const Trial& trial) const {
  for (Statement statement : model.statements) {
    if (statement.weight) {
      statement.weight = with_settings(*statement.weight, trial.settings);
    }
    const bool inner = std::ranges::any_of(
        summed_, [&](Role role) { return mentions(statement.formula, role, trial.vocabulary); });
    (inner ? side.inner : side.outer).emplace_back(statement, model.distinct);
  }
}

Weighing Scales::weigh(const World& world, const Assignments& summed, Effort& effort) const {
  const auto total_of = [&](const Side& side) {
    const std::optional<Weight> outer = oracle::weigh(side.outer, world, effort);
    if (!outer || side.inner.empty()) {
      return outer ? Total{{*outer, 1}} : Total();
    }
    Total total;
    summed.all([&] {
      if (const std::optional<Weight> inner = oracle::weigh(side.inner, world, effort)) {
        ++total[*outer + *inner];
      }
      return true;
    });
    return total;
  };
  return {total_of(new_), total_of(old_)};
}

Weighing Scales::weigh(World& world, Effort& effort) const {
  return weigh(world, Assignments(world, summed_, false), effort);
}

bool Scales::agree_at_size(World world, Effort& effort) const {
  const Assignments held(world, held_, true);
  const Assignments varied(world, varied_, held_.empty());
  const Assignments summed(world, summed_, false);
  return held.all([&] {
    std::optional<Weighing> first;
    return varied.all([&] {
      const Weighing weighing = weigh(world, summed, effort);
      if (!first && !weighing.value.empty()) {
        first = weighing;
      }
      effort.spend(50 * (1 + std::ssize(weighing.value)));
      return weighing.same_support() && (!first || same_ratio(*first, weighing));
    });
  });
}

Survey survey(const Trial& trial, Effort effort, std::size_t most) {
  const Scales scales(trial);
  const Naming naming = naming_of(trial);
  Survey result;
  try {
    for (; result.covered < most; ++result.covered) {
      std::vector<Tuple> choices;
      add_sizes(trial, naming, {}, result.covered + 1, choices);
      for (const Tuple& sizes : choices) {
        if (!scales.agree_at_size(World(trial.vocabulary, naming, sizes), effort)) {
          return {.covered = result.covered, .refuted = true};
        }
      }
    }
  } catch (const Exhausted&) {
    return result;
  }
  return result;
}

}  // namespace oracle
