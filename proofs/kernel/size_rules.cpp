// The rule for weights that are finite only from some size on.
#include <fmt/format.h>

#include <algorithm>

#include "formulas/questions/size_weights.hpp"
#include "proofs/format/rejection.hpp"
#include "proofs/kernel/rules.hpp"

namespace aggcheck::proofs {

// Every choice of sizes belongs to one small case or to the question's own problem, and the claim
// speaks of each choice by itself.
Goals check_sizes(const Step& step, const Goal& goal, Context& context) {
  const PosedQuestion& posed = *goal.question;
  std::vector<KnownSizes> cases = posed.small_sizes;
  cases.emplace_back();
  const KnownSizes chosen(step.closed.begin(), step.closed.end());
  const bool may_choose =
      goal.in_each_case == Goal::Kind::fails || goal.in_each_case == Goal::Kind::differs;
  if (chosen.size() != step.closed.size() || (!may_choose && !chosen.empty()) ||
      std::ranges::find(cases, chosen) == cases.end()) {
    throw Rejection(may_choose ? "one of the question's small sizes, or none" : "all the sizes",
                    fmt::format("another choice for {} of the populations", step.closed.size()));
  }
  if (may_choose) {
    cases = {chosen};
  }
  Goals goals;
  goals.reserve(cases.size());
  for (const KnownSizes& sizes : cases) {
    context.budget.spend(1000 * (1 + posed.problem.factors.size()));
    if (!goal.problem) {
      goals.push_back(comparison_goal(goal.in_each_case, posed, sizes, context.budget));
      continue;
    }
    goals.push_back({.kind = goal.in_each_case,
                     .problem = sizes.empty()
                                    ? goal.problem
                                    : std::make_shared<const Problem>(problem_at(posed, sizes))});
  }
  return goals;
}

}  // namespace aggcheck::proofs
