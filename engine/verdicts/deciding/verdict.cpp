#include "engine/verdicts/deciding/verdict.hpp"

#include "engine/aggregators/classification/node_ranges.hpp"
#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/size_cases.hpp"
#include "formulas/numbers/allowance.hpp"
#include "formulas/questions/one_parent.hpp"

namespace aggcheck {
namespace {

std::optional<Aggregator> aggregator_of(const PosedQuestion& posed,
                                        std::shared_ptr<const Analysis> analysis, Budget& budget) {
  const ProductForm& product = analysis->product;
  std::optional<Piecewise<Odds>> odds = odds_at_all_sizes(posed, product, budget);
  if (!odds) {
    return std::nullopt;
  }
  Aggregator aggregator{.analysis = std::move(analysis), .odds = std::move(*odds)};
  aggregator.saturation = saturation(aggregator.odds, product.axes, budget);
  if (aggregator.saturation.least == 0) {
    aggregator.depends_on_size = varies(aggregator.odds, product.axes, budget);
  }
  return aggregator;
}

/// Fills the verdict in piece by piece, so that a limit leaves what was found before it.
void fill(Verdict& verdict, const PosedQuestion& posed, Budget& budget, const Progress& progress) {
  const std::optional<Problem> addition = one_parent_problem(posed);
  if (!addition) {
    verdict.outcome = decide_by_size(posed, budget, progress);
    return;
  }
  Outcome alone = attempt(*addition, budget);
  const std::shared_ptr<const Analysis> analysis = alone.proof ? alone.proof->analysis : nullptr;
  if (!posed.small_sizes.empty() || !is_whole(*addition, posed.problem)) {
    verdict.outcome = decide_by_size(posed, budget, progress);
  } else if (analysis) {
    verdict.outcome = std::move(alone);
  } else {
    verdict.outcome = search(posed.problem, std::move(alone.obstacle), budget, progress);
  }
  if (analysis) {
    verdict.aggregator = aggregator_of(posed, analysis, budget);
  }
}

}  // namespace

Verdict judge(const PosedQuestion& posed, Budget& budget, const Progress& progress) {
  Verdict verdict;
  try {
    Budget clock = budget.deadline_only();
    const numbers::Allowance timed(clock);
    check_specification(posed.specification, posed.weights, budget);
    fill(verdict, posed, budget, progress);
  } catch (const BudgetExceeded& limit) {
    if (!verdict.outcome.proof) {
      verdict.outcome = {.obstacle = {.reason = limit.what(), .limit = limit.limit()}};
    }
  }
  if (!posed.specification.empty()) {
    verdict.match = match_of(posed, budget);
  } else if (!posed.refutable && verdict.outcome.holds != Answer::yes) {
    const MatchOutcome& match = verdict.match.emplace(match_of(posed, budget));
    verdict.outcome = {.holds = match.matches,
                       .proof = match.proof,
                       .smallest = !match.mismatch || match.mismatch->smallest,
                       .obstacle = match.obstacle};
  }
  return verdict;
}

Answer overall_answer(const Verdict& verdict) {
  const Answer matches = verdict.match ? verdict.match->matches : Answer::yes;
  return matches == Answer::yes || verdict.outcome.holds == Answer::no ? verdict.outcome.holds
                                                                       : matches;
}

}  // namespace aggcheck
