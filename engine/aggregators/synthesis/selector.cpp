#include "engine/aggregators/synthesis/selector.hpp"

#include <fmt/format.h>

#include "engine/aggregators/classification/classification.hpp"
#include "engine/aggregators/synthesis/rows.hpp"

namespace aggcheck::aggregators {
namespace {

constexpr std::uint64_t most_cancelled = 10'000;

/// Without a guard, a tuple is picked place by place, which takes far fewer atoms.
Selector by_places(Encoding& encoding, const Site& site, const std::vector<Argument>& variables) {
  Selector selector{.variables = variables};
  for (const Argument& variable : variables) {
    const Formula pick = declare_hidden(encoding, site, "Pick", {variable});
    encoding.passages.push_back(
        {{pick.predicate + " picks one individual."},
         {{.formula = conjunction_of(count_between(1, 1, variable, pick))}}});
    selector.picks.push_back(pick);
  }
  return selector;
}

/// The k ways to pick among k instances would multiply a world's weight by k.
Passage cancelling(const Instances& instances, const Formula& pick, std::uint64_t most) {
  if (most > most_cancelled) {
    throw BudgetExceeded(
        "encoding-size",
        fmt::format("the encoding would need a formula for each count up to {}", most));
  }
  Passage passage{
      .comments = {fmt::format(
          "Each of k instances is picked with probability 1/k; k is at most {}.", most)}};
  // The picked instance carries the weight, so that the formula is one about the selector.
  const Conjuncts picked{instances.about_others(pick, 1)};
  for (std::uint64_t k = 2; k <= most; ++k) {
    Statement statement =
        with_factor(real_of(k), picked + instances.count_in({k, k}, instances.any()));
    statement.weight = applied(Expression::Kind::negation, *statement.weight, {});
    passage.statements.push_back(std::move(statement));
  }
  return passage;
}

}  // namespace

Formula Selector::picked(const Formula& formula) const {
  Formula result = conjunction_of(picks + conjuncts_in(formula));
  for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
    result = quantified(Formula::Kind::exists, *variable, std::move(result));
  }
  return result;
}

Selector add_selector(Encoding& encoding, const Site& site, const Real& nobody,
                      std::optional<std::uint64_t> most) {
  const Instances instances(site);
  const std::optional<Conjuncts> fixed = instances.fixed_candidates();
  const Conjuncts candidates = fixed ? *fixed : Conjuncts{*site.guard};
  if (candidates.empty() && nobody == Real()) {
    return by_places(encoding, site, instances.variables());
  }
  const Formula pick = declare_hidden(encoding, site, "Pick", instances.variables());
  const auto implies = [](const Conjuncts& premise, const Conjuncts& conclusion) {
    return Statement{.formula = joined(Formula::Kind::implication, conjunction_of(premise),
                                       conjunction_of(conclusion))};
  };
  Passage passage;
  if (!candidates.empty()) {
    passage.statements.push_back(implies({pick}, candidates));
  }
  if (nobody == Real()) {
    Site choice = site;
    choice.guard = conjunction_of(candidates);
    passage.comments = {pick.predicate + " picks one instance, if there is one."};
    passage.statements.push_back(
        implies({Instances(choice).some()}, instances.count_in({1, 1}, pick)));
  } else {
    passage.comments = {fmt::format("{} picks one individual, or with weight {} nobody.",
                                    pick.predicate, in_brief(nobody))};
    passage.statements.push_back({.formula = conjunction_of(instances.count_in({0, 1}, pick))});
    if (!is_exactly(nobody, 1)) {
      passage.statements.push_back(with_factor(nobody, instances.count_in({0, 0}, pick)));
    }
  }
  encoding.passages.push_back(std::move(passage));
  if (!fixed && most.value() > 1) {
    encoding.passages.push_back(cancelling(instances, pick, *most));
  }
  return {.variables = instances.variables(), .picks = {pick}};
}

}  // namespace aggcheck::aggregators
