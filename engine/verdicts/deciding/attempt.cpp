#include "engine/verdicts/deciding/attempt.hpp"

#include <algorithm>

namespace aggcheck {

Outcome attempt(const Problem& problem, Budget& budget,
                const std::map<DomainId, std::uint64_t>& closed) {
  const auto sized = closed.empty() ? std::nullopt : std::optional(at_sizes(problem, closed));
  try {
    Budget share = budget.share(steps_per_attempt);
    auto analysis = std::make_shared<const Analysis>(analyse(sized ? *sized : problem, share));
    if (analysis->holds == Answer::undecided) {
      return {
          .obstacle = {
              .reason = "two numbers look equal, but could be proved neither equal nor different",
              .limit = "zero test"}};
    }
    const bool holds = analysis->holds == Answer::yes;
    return {.holds = analysis->holds,
            .proof = Step{.rule = holds ? Step::Rule::cells : Step::Rule::witness,
                          .problem = problem,
                          .closed = closed,
                          .analysis = analysis},
            .smallest = holds || analysis->violation->least};
  } catch (const OutsideFragment& outside) {
    const std::string reason = outside.what();
    return {
        .obstacle = {.span = outside.span(),
                     .reason = reason + ", and no method of proof covers this model at all sizes"}};
  } catch (const BudgetExceeded& limit) {
    return given_up(limit);
  }
}

Problem at_sizes(Problem problem, const KnownSizes& sizes) {
  for (const auto& [domain, size] : sizes) {
    problem = close_population(std::move(problem), domain, size);
  }
  return problem;
}

Outcome given_up(const BudgetExceeded& limit) {
  if (limit.is_timeout()) {
    throw limit;
  }
  return {.obstacle = {.reason = limit.what(), .limit = limit.limit()}};
}

Part claims_of(const Problem& problem) {
  Part part{.factors = factors_with(problem, Factor::Use::weighed)};
  const std::vector<Relation>& relations = problem.vocabulary.relations;
  for (PredicateId predicate = 0; predicate < relations.size(); ++predicate) {
    if (relations[predicate].role == Role::summed) {
      part.summed.push_back(predicate);
    }
  }
  return with_factors(std::move(part), factors_with(problem, Factor::Use::required));
}

std::vector<std::size_t> factors_with(const Problem& problem, Factor::Use use) {
  std::vector<std::size_t> positions;
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    if (problem.factors[position].use == use) {
      positions.push_back(position);
    }
  }
  return positions;
}

bool has_given(const Problem& problem) {
  return std::ranges::count(problem.factors, Factor::Use::given, &Factor::use) > 0;
}

Part with_factors(Part part, const std::vector<std::size_t>& more) {
  std::vector<std::size_t>& factors = part.factors;
  factors.insert(factors.end(), more.begin(), more.end());
  std::ranges::sort(factors);
  factors.erase(std::unique(factors.begin(), factors.end()), factors.end());
  return part;
}

}  // namespace aggcheck
