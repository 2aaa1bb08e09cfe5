#include "engine/counting/counter/shares.hpp"

namespace aggcheck {

std::optional<ExactOrBall> share_of(const std::optional<ExactOrBall>& with,
                                    const std::optional<ExactOrBall>& against, Budget& budget) {
  if (!with || !against) {
    return with || against ? std::optional(amount_of(Real(with ? 1 : 0))) : std::nullopt;
  }
  const bool enclosed = with->ball && against->ball;
  if (with->exact && against->exact) {
    const auto exact = [&](Budget& /*share*/) -> std::optional<ExactOrBall> {
      return amount_of(*with->exact / (*against->exact + *with->exact));
    };
    if (std::optional<ExactOrBall> value = if_short(!enclosed, budget, exact)) {
      return value;
    }
  }
  if (!enclosed) {
    throw BudgetExceeded("precision", "the counts are too long to keep their parameters");
  }
  return probability_with_odds([&](long /*precision*/) { return *against->ball / *with->ball; });
}

std::optional<ExactOrBall> chance_of_last(CountingProblem counted, Counter& counter,
                                          Budget& budget) {
  const std::optional<ExactOrBall> with = counter.count(counted, budget);
  Node& event = counted.problem.factors.back().formula;
  event = !event;
  return share_of(with, counter.count(counted, budget), budget);
}

}  // namespace aggcheck
