#include "engine/verdicts/deciding/strategy.hpp"

#include <algorithm>
#include <functional>

#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/elimination.hpp"
#include "engine/verdicts/deciding/prover.hpp"
#include "engine/verdicts/deciding/rewritten.hpp"
#include "formulas/logic/weightless.hpp"

namespace aggcheck {
namespace {

using Use = Factor::Use;

/// The rest is kept back for the search.
constexpr std::uint64_t steps_for_methods = Budget::default_steps / 6 * 5;

/// What is done with a problem that cannot be taken apart.
using Decider = std::function<Outcome(const Problem&, Budget&)>;

Outcome by_methods(const Problem& problem, Budget& budget, const Decider& whole);

Outcome decide_whole(const Problem& problem, Budget& budget, const Progress& progress) {
  Outcome outcome = prove(problem, budget);
  if (outcome.holds != Answer::undecided) {
    return outcome;
  }
  return search(problem, std::move(outcome.obstacle), budget, progress);
}

/// Parts that hold multiply g by a function of the sizes, so the rest decides.
Outcome after(const Problem& problem, Elimination done, Outcome rest) {
  if (rest.proof) {
    done.parts.push_back(std::move(done.rest));
    done.proofs.push_back(std::move(*rest.proof));
    const Step::Rule rule = rest.holds == Answer::yes ? Step::Rule::parts : Step::Rule::reduce;
    rest.proof = joined(rule, problem, std::move(done.parts), std::move(done.proofs));
  }
  return rest;
}

/// Without given or required formulas, the smallest counterexample of any part is the problem's.
Outcome worst_of(const Problem& problem, const std::vector<Part>& parts,
                 std::vector<Outcome> outcomes) {
  std::optional<std::size_t> failed;
  std::optional<std::size_t> open;
  const auto size_of = [&](std::size_t part) { return counterexample_size(*outcomes[part].proof); };
  // A side effect is none at a size at which another part makes its two worlds impossible.
  const auto rank = [&](std::size_t part) {
    const Fault fault = witness_of(*outcomes[part].proof).analysis->violation->fault;
    return std::pair(size_of(part), fault == Fault::side_effect);
  };
  const auto covered = [&](std::size_t part) { return outcomes[part].obstacle.covered; };
  bool smallest = true;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (outcomes[part].holds == Answer::no) {
      failed = failed && rank(*failed) <= rank(part) ? *failed : part;
      smallest = smallest && outcomes[part].smallest;
    } else if (outcomes[part].holds == Answer::undecided) {
      open = open && covered(*open) <= covered(part) ? *open : part;
    }
  }
  if (!failed) {
    return std::move(outcomes[*open]);
  }
  smallest = smallest && (!open || covered(*open).value_or(0) + 1 >= size_of(*failed));
  return {.holds = Answer::no,
          .proof = joined(Step::Rule::isolate, problem, {parts[*failed]},
                          {std::move(*outcomes[*failed].proof)}),
          .smallest = smallest};
}

// A given or required formula of one part can rule out the size at which another part fails. So
// all of them join the parts that are not proved, and these are decided together.
Outcome under_constraints(const Problem& problem, const std::vector<Part>& parts,
                          std::vector<Outcome> outcomes, Budget& budget, const Decider& whole) {
  const auto is_required = [&](std::size_t factor) {
    return problem.factors[factor].use == Use::required;
  };
  Elimination done{.rest = {.factors = factors_with(problem, Use::given)}};
  std::size_t last = 0;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const Part& part = parts[index];
    if (outcomes[index].holds == Answer::yes && std::ranges::none_of(part.factors, is_required)) {
      done.parts.push_back(part);
      done.proofs.push_back(std::move(*outcomes[index].proof));
    } else {
      done.rest = with_factors(std::move(done.rest), part.factors);
      done.rest.summed.insert(done.rest.summed.end(), part.summed.begin(), part.summed.end());
      last = index;
    }
  }
  Outcome rest = done.rest.factors == parts[last].factors
                     ? std::move(outcomes[last])
                     : whole(problem_of(problem, done.rest), budget);
  return after(problem, std::move(done), std::move(rest));
}

Outcome decide_parts(const Problem& problem, const std::vector<Part>& parts, Budget& budget,
                     const Decider& whole) {
  std::vector<Outcome> outcomes;
  outcomes.reserve(parts.size());
  for (const Part& part : parts) {
    outcomes.push_back(by_methods(problem_of(problem, part), budget, whole));
  }
  if (std::ranges::count(outcomes, Answer::yes, &Outcome::holds) == std::ssize(outcomes)) {
    std::vector<Step> premises;
    premises.reserve(outcomes.size());
    for (Outcome& outcome : outcomes) {
      premises.push_back(std::move(*outcome.proof));
    }
    return {.holds = Answer::yes,
            .proof = joined(Step::Rule::parts, problem, parts, std::move(premises))};
  }
  if (factors_with(problem, Use::weighed).size() == problem.factors.size()) {
    return worst_of(problem, parts, std::move(outcomes));
  }
  return under_constraints(problem, parts, std::move(outcomes), budget, whole);
}

Outcome by_methods(const Problem& problem, Budget& budget, const Decider& whole) {
  const PredicateGraph graph(problem);
  const std::vector<Part> parts = independent_parts(problem, graph);
  if (parts.size() > 1) {
    return decide_parts(problem, parts, budget, whole);
  }
  Elimination done = eliminate_children(problem, graph, budget);
  if (done.parts.empty()) {
    return whole(problem, budget);
  }
  Outcome rest = by_methods(problem_of(problem, done.rest), budget, whole);
  return after(problem, std::move(done), std::move(rest));
}

}  // namespace

// Two attempts that fail can use up all the steps, even where one individual is a counterexample.
Outcome decide(const Problem& problem, Budget& budget, const Progress& progress) {
  if (const std::optional<Problem> weighty = without_zero_weights(problem)) {
    return by_way_of({Step::Rule::weightless, problem}, decide(*weighty, budget, progress));
  }
  Budget share = budget.share(steps_for_methods);
  Outcome outcome;
  try {
    outcome = by_methods(problem, share, [&](const Problem& part, Budget& own) {
      return decide_whole(part, own, progress);
    });
    if (outcome.holds == Answer::undecided) {
      // Throws if the methods ended for lack of steps.
      share.spend();
    }
    return outcome;
  } catch (const BudgetExceeded& limit) {
    const Obstacle at_limit = given_up(limit).obstacle;
    return search(problem, outcome.obstacle.reason.empty() ? at_limit : outcome.obstacle, budget,
                  progress);
  }
}

Outcome prove_in_parts(const Problem& problem, Budget& budget) {
  return by_methods(problem, budget, prove);
}

}  // namespace aggcheck
