// Changing some weights multiplies the weight of each world, with its added atoms, by the product
// of those formulas with the changes for weights. If that product has the distortion E when nothing
// is summed out, a quotient of two sums of weights changes by a factor of e^E at most. A
// conditional probability is such a quotient, and so is the ratio of two values of g.
#include "engine/verdicts/distortion/near_match.hpp"

#include "engine/algebra/affordable.hpp"
#include "engine/verdicts/deciding/verdict.hpp"
#include "engine/verdicts/diagnosis/rounding.hpp"
#include "engine/verdicts/distortion/planner.hpp"
#include "formulas/invariant.hpp"

namespace aggcheck::distortion {
namespace {

constexpr std::uint64_t steps_per_change = 100'000;

std::optional<PosedQuestion> with_exact_weights(const PosedQuestion& posed) {
  try {
    std::vector<Model> models = posed.models;
    models[0] = unrounded(std::move(models[0]), posed.weights);
    return pose(posed.question, std::move(models));
  } catch (const InputError&) {
    // A guess made a weight undefined.
    return std::nullopt;
  }
}

/// Each factor whose written weight is a number that changed, with the change as its weight.
std::vector<Factor> changes_between(const Problem& written, const Problem& exact) {
  invariant(written.factors.size() == exact.factors.size(), "only weights are replaced");
  std::vector<Factor> changes;
  for (std::size_t position = 0; position < written.factors.size(); ++position) {
    Factor factor = written.factors[position];
    const std::optional<Real>& other = exact.factors[position].weight;
    if (factor.weight && !factor.weight->has_parameters() && factor.weight != other) {
      factor.weight = *factor.weight - other.value();
      changes.push_back(std::move(factor));
    }
  }
  return changes;
}

}  // namespace

std::optional<NearMatch> near_match(const PosedQuestion& posed, const std::vector<Point>& sizes,
                                    const Budget& budget) {
  const std::optional<PosedQuestion> exact = with_exact_weights(posed);
  const std::vector<Factor> changes =
      exact ? changes_between(posed.problem, exact->problem) : std::vector<Factor>();
  if (changes.empty()) {
    return std::nullopt;
  }
  Budget clock = budget.deadline_only();
  Budget steps = clock.share(Budget::default_steps);
  const Verdict verdict = judge(exact.value(), steps);
  if (!verdict.match || verdict.match->matches != Answer::yes) {
    return std::nullopt;
  }
  NearMatch near{.error = Ball(), .is_dependent = verdict.outcome.holds == Answer::yes};
  Problem change{
      .vocabulary = posed.problem.vocabulary, .graph = posed.problem.graph, .factors = changes};
  for (Relation& relation : change.vocabulary.relations) {
    relation.role = Role::varied;
  }
  const auto greatest = [&](const PlanPointer& plan, Budget& own) {
    Bounds all = exactly(Ball());
    for (const Point& point : sizes) {
      all = greater(all, plan->bounds(point, 0, own));
    }
    return Bounds{.upper = all.upper};
  };
  const auto planned = [&](Budget& own) {
    return greatest(Planner(Children::apart, sizes.back(), steps_per_change, own).plan(change),
                    own);
  };
  near.error = narrower(greatest(by_weights(changes), clock),
                        if_affordable(clock, Budget::default_steps / 4, planned).value_or(Bounds()))
                   .upper.value();
  return near;
}

}  // namespace aggcheck::distortion
