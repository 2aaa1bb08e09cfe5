// The engine's answer to a question.
#pragma once

#include "engine/pipeline/limit_analyzer/saturation.hpp"
#include "engine/verdicts/deciding/search.hpp"
#include "engine/verdicts/matching/match.hpp"

namespace aggcheck {

/// What is known about an addition with one unary parent and one propositional child.
struct Aggregator {
  /// Of `one_parent_problem`.
  std::shared_ptr<const Analysis> analysis;
  Piecewise<Odds> odds;
  Saturation saturation;
  /// Settled only when it does not depend on its parents.
  Answer depends_on_size = Answer::undecided;
};

struct Verdict {
  Outcome outcome;
  /// Absent for other questions, and when a limit was reached first.
  std::optional<Aggregator> aggregator;
  /// With a specification, whether the model matches it. Of two models that both have hidden
  /// predicates, the comparison that `outcome` then repeats.
  std::optional<MatchOutcome> match;
  /// The proof of each of the question's `growth_cases`.
  std::vector<Step> cases;
};

/// No if the outcome or the match is no; otherwise undecided if either is.
[[nodiscard]] Answer overall_answer(const Verdict& verdict);

/// Never throws for a limit: the verdict is then undecided and names it.
[[nodiscard]] Verdict judge(const PosedQuestion& posed, Budget& budget,
                            const Progress& progress = {});

}  // namespace aggcheck
