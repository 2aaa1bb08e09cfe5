#include "engine/verdicts/deciding/size_cases.hpp"

#include <algorithm>

#include "engine/verdicts/deciding/search.hpp"
#include "engine/verdicts/deciding/strategy.hpp"
#include "formulas/questions/one_parent.hpp"
#include "formulas/questions/size_weights.hpp"

namespace aggcheck {

Outcome decide_by_size(const PosedQuestion& posed, Budget& budget, const Progress& progress) {
  if (posed.small_sizes.empty()) {
    return decide(posed.problem, budget, progress);
  }
  std::vector<KnownSizes> cases = posed.small_sizes;
  cases.emplace_back();
  Step proof{.rule = Step::Rule::sizes, .problem = posed.problem};
  std::optional<Step> refutation;
  std::optional<Obstacle> obstacle;
  // No case that is open, or whose counterexample may not be its smallest, fails below this.
  std::uint64_t first_open = unbounded;
  for (const KnownSizes& sizes : cases) {
    const Problem problem = sizes.empty() ? posed.problem : problem_at(posed, sizes);
    const std::uint64_t fewest = fewest_members(problem.vocabulary);
    if (refutation && counterexample_size(*refutation) <= fewest) {
      continue;
    }
    Outcome outcome = decide(problem, budget, progress);
    if (outcome.holds == Answer::yes) {
      proof.premises.push_back(std::move(*outcome.proof));
    } else if (outcome.holds == Answer::undecided) {
      const std::optional<std::uint64_t> covered = outcome.obstacle.covered;
      first_open = std::min(first_open, covered ? *covered + 1 : fewest);
      obstacle = obstacle.value_or(outcome.obstacle);
    } else {
      first_open = outcome.smallest ? first_open : std::min(first_open, fewest);
      if (!refutation || counterexample_size(*outcome.proof) < counterexample_size(*refutation)) {
        refutation = {.rule = Step::Rule::sizes, .problem = posed.problem, .closed = sizes};
        refutation->premises.push_back(std::move(*outcome.proof));
      }
    }
  }
  if (refutation) {
    const bool smallest = counterexample_size(*refutation) <= first_open;
    return {.holds = Answer::no, .proof = std::move(refutation), .smallest = smallest};
  }
  if (!obstacle) {
    return {.holds = Answer::yes, .proof = std::move(proof)};
  }
  obstacle->covered = first_open > 1 ? std::optional(first_open - 1) : std::nullopt;
  return {.obstacle = std::move(*obstacle)};
}

std::optional<Piecewise<Odds>> odds_at_all_sizes(const PosedQuestion& posed,
                                                 const ProductForm& large, Budget& budget) {
  Piecewise<Odds> odds = odds_of(large, budget);
  const DomainId domain = large.axes[n0_axis].domain.value();
  for (const KnownSizes& sizes : posed.small_sizes) {
    const std::optional<Problem> small = sizes.size() == 1 && sizes.contains(domain)
                                             ? one_parent_problem(with_sizes(posed, sizes))
                                             : std::nullopt;
    if (!small) {
      return std::nullopt;
    }
    const auto from = [&](std::uint64_t size) {
      return sum_at_least({n0_axis, n1_axis}, size, budget);
    };
    const Condition here =
        both(from(sizes.at(domain)), negation(from(sizes.at(domain) + 1), budget), budget);
    const auto own = only_where(here, odds_of(product_form(*small, budget), budget), budget);
    const auto prefer = [](const std::optional<Odds>& at_size, const Odds& elsewhere) {
      return at_size.value_or(elsewhere);
    };
    odds = combine(own, odds, prefer, budget);
  }
  return odds;
}

}  // namespace aggcheck
