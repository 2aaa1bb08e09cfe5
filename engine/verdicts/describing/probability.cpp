#include "engine/verdicts/describing/probability.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/verdicts/deciding/strategy.hpp"
#include "engine/verdicts/describing/description.hpp"
#include "formulas/numbers/zero_test.hpp"
#include "formulas/questions/size_weights.hpp"
#include "formulas/syntax/size_names.hpp"
#include "formulas/writing/notation.hpp"

namespace aggcheck::describing {
namespace {

Conditional chosen_conditional(const PosedQuestion& posed, const std::string& choice,
                               Budget& budget) {
  const std::string atom = without_blanks(choice);
  const std::string name = atom.substr(0, atom.find('('));
  if (std::ranges::count(posed.children, name) + std::ranges::count(posed.hidden, name) == 0) {
    throw InputError({.message = fmt::format("--of names '{}', which is not added", name),
                      .hint = fmt::format("the children are {}", fmt::join(posed.children, ", "))});
  }
  const Outcome outcome = decide(posed.problem, budget);
  Budget clock = budget.deadline_only();
  std::vector<Conditional> found =
      conditionals_of(posed, outcome, {name}, Budget::default_steps, clock);
  std::vector<std::string> atoms;
  for (Conditional& conditional : found) {
    if (conditional.cases.empty()) {
      throw BudgetExceeded("fragment",
                           fmt::format("the probability of {} has no known closed form: {}", name,
                                       conditional.obstacle));
    }
    atoms.push_back(spell_compactly(conditional.atom));
    if (without_blanks(atoms.back()) == atom || (atom == name && found.size() == 1)) {
      return std::move(conditional);
    }
  }
  throw InputError(
      {.message = fmt::format("--of '{}' does not name one of the child's atoms", choice),
       .hint = fmt::format("choose from {}", fmt::join(atoms, ", "))});
}

/// The sizes at which a weight is not finite, so that the question's problem leaves them out.
KnownSizes small_among(const DomainSizes& sizes, const Vocabulary& vocabulary) {
  KnownSizes small;
  for (DomainId domain = 0; domain < vocabulary.populations.size(); ++domain) {
    const Population& population = vocabulary.populations[domain];
    const auto size = sizes.find(population.name);
    if (size != sizes.end() && size->second < population.least) {
      small.emplace(domain, size->second);
    }
  }
  return small;
}

}  // namespace

ChildProbability child_probability(const PosedQuestion& posed, const std::string& choice,
                                   const std::string& counts, Budget& budget) {
  const Vocabulary& vocabulary = posed.problem.vocabulary;
  ChildProbability result{.conditional = chosen_conditional(posed, choice, budget)};
  result.parents = read_parents(counts, result.conditional, posed);
  if (const KnownSizes small = small_among(result.parents.sizes, vocabulary); !small.empty()) {
    result.conditional = chosen_conditional(with_sizes(posed, small), choice, budget);
    result.parents = read_parents(counts, result.conditional, posed);
    for (const auto& [domain, size] : small) {
      result.conditional.only_sizes.emplace(vocabulary.populations[domain].name, size);
    }
  }
  Valuation sizes;
  for (const auto& [population, size] : result.parents.sizes) {
    sizes.emplace(size_name(population), Integer(size));
  }
  result.value = probability_at(result.conditional, result.parents.point);
  if (result.value && !sizes.empty()) {
    result.value = simplify(substitute(*result.value, sizes));
  }
  return result;
}

std::optional<Real> probability_at(const Conditional& conditional, const Point& point) {
  if (conditional.possible.at(point) == 0) {
    return std::nullopt;
  }
  const auto applies = [&](const Case& row) { return inside(row.cell).at(point) == 1; };
  return simplify(evaluate(std::ranges::find_if(conditional.cases, applies)->probability, point));
}

}  // namespace aggcheck::describing
