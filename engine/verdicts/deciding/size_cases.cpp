#include "engine/verdicts/deciding/size_cases.hpp"

#include <algorithm>

#include "engine/verdicts/deciding/strategy.hpp"
#include "formulas/questions/size_weights.hpp"

namespace aggcheck {
namespace {

std::uint64_t fewest_individuals(const Problem& problem) {
  std::uint64_t total = 0;
  for (const Population& population : problem.vocabulary.populations) {
    total += population.extent == Population::Extent::fixed ? 0 : least_size(population);
  }
  return total;
}

}  // namespace

Outcome decide_by_size(const PosedQuestion& posed, Budget& budget, const Progress& progress) {
  std::vector<KnownSizes> cases = posed.small_sizes;
  cases.emplace_back();
  Step proof{.rule = Step::Rule::sizes, .problem = posed.problem};
  std::optional<Step> refutation;
  std::optional<Obstacle> obstacle;
  // No case that is open, or whose counterexample may not be its smallest, fails below this.
  std::uint64_t first_open = unbounded;
  for (const KnownSizes& sizes : cases) {
    const Problem problem = sizes.empty() ? posed.problem : problem_at(posed, sizes);
    const std::uint64_t fewest = fewest_individuals(problem);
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

}  // namespace aggcheck
