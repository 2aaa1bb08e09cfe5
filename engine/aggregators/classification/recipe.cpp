#include "engine/aggregators/classification/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "engine/aggregators/classification/branches.hpp"
#include "engine/aggregators/classification/tiling.hpp"
#include "engine/aggregators/classification/trees.hpp"
#include "engine/algebra/affordable.hpp"

namespace aggcheck::aggregators {
namespace {

using Law = decltype(RecipeCase::law);

constexpr std::uint64_t steps_for_recipe = Budget::default_steps / 8;
/// A term of degree k takes a formula with k more variables.
constexpr std::uint32_t highest_logistic_degree = 8;

/// `(a * e^p + b * e^q) / (c * e^p + d * e^q)` is a / c or b / d, with odds of `d * e^q : c * e^p`.
std::optional<Logistic> as_logistic(const Value& value) {
  std::vector<Polynomial> logs;
  std::vector<Real> chances;
  ClosedForm::Terms above = value.quotient.numerator.terms();
  for (const auto& [exponent, coefficient] : value.quotient.denominator.terms()) {
    const Polynomial share = above[exponent];
    const Real factor = coefficient.constant_term();
    if (!coefficient.is_constant() || !share.is_constant() || sign(factor) != 1) {
      return std::nullopt;
    }
    logs.push_back(exponent + Polynomial(log(factor)));
    chances.push_back(simplify(share.constant_term() / factor));
  }
  if (logs.size() != 2 || above.size() != 2 || !std::ranges::all_of(chances, is_probability) ||
      (logs[1] - logs[0]).degree() > highest_logistic_degree) {
    return std::nullopt;
  }
  const std::size_t on = sign(chances[1] - chances[0]) == -1 ? 0 : 1;
  return Logistic{logs[on] - logs[1 - on], chances[1 - on], chances[on]};
}

std::optional<Law> law_of(const Value& value, Budget& budget) {
  if (const std::optional<Real> constant = value.constant()) {
    return is_probability(*constant) ? std::optional<Law>(*constant) : std::nullopt;
  }
  if (std::optional<Logistic> logistic = as_logistic(value)) {
    return std::move(*logistic);
  }
  const Tree formula = tree_of(Piecewise(value.quotient.numerator), counts_on_axes()) *
                       reciprocal(tree_of(Piecewise(value.quotient.denominator), counts_on_axes()));
  std::optional<Mechanism> mechanism =
      find_mechanism(formula, pieces_of(formula, domain_of(formula), budget), budget);
  return mechanism ? std::optional<Law>(std::move(*mechanism)) : std::nullopt;
}

/// A branch of any form will do if its premise leaves it only a table of constants.
bool add_as_table(Recipe& recipe, const Premise& premise, const Tree& aggregator, Budget& budget) {
  const std::optional<std::vector<Tile>> tiles =
      tile(only_where(premise, aggregator), {}, 0, {}, budget);
  if (!tiles || !std::ranges::all_of(*tiles, is_probability, &Tile::probability)) {
    return false;
  }
  for (const Tile& own : *tiles) {
    if (std::optional<Premise> part = narrowed(premise, own.cell)) {
      recipe.push_back({{std::move(*part)}, own.probability});
    }
  }
  return true;
}

std::optional<Recipe> recipe_of(const Tree& aggregator, Budget& budget) {
  Recipe recipe;
  std::map<Quotient, std::size_t> places;
  for (const Branch& branch : branches_of(aggregator, budget)) {
    const Quotient& form = branch.value.quotient;
    if (branch.value.is_quotient() && places.contains(form)) {
      recipe[places.at(form)].premises.push_back(branch.premise);
    } else if (std::optional<Law> law =
                   branch.value.is_quotient() ? law_of(branch.value, budget) : std::nullopt) {
      places.emplace(form, recipe.size());
      recipe.push_back({{branch.premise}, std::move(*law)});
    } else if (branch.premise.empty() ||
               !add_as_table(recipe, branch.premise, aggregator, budget)) {
      return std::nullopt;
    }
  }
  return recipe;
}

}  // namespace

std::optional<Recipe> find_recipe(const Tree& aggregator, Budget& budget) {
  std::optional<Recipe> recipe;
  run_on_share(budget, steps_for_recipe,
               [&](Budget& share) { recipe = recipe_of(aggregator, share); });
  return recipe;
}

std::string describe(const Recipe& recipe) {
  std::set<std::string> steps;
  for (const RecipeCase& own : recipe) {
    if (std::holds_alternative<Logistic>(own.law)) {
      steps.emplace("the parents are sorted to pick one of n + 1 copies of the child");
    }
    for (const Premise& premise : own.premises) {
      for (const auto& [measure, stretch] : premise) {
        if (measure.modulus != 0) {
          steps.emplace("the parents are put in groups to find a remainder");
        } else if (measure.is_difference()) {
          steps.emplace("true parents are matched with false ones");
        }
      }
    }
  }
  return steps.empty() ? "each case gets hidden predicates of its own"
                       : fmt::format("along the order, {}", fmt::join(steps, ", and "));
}

}  // namespace aggcheck::aggregators
