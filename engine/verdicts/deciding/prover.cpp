#include "engine/verdicts/deciding/prover.hpp"

#include <algorithm>

#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/ground_search.hpp"
#include "engine/verdicts/deciding/hidden_orders.hpp"
#include "engine/verdicts/deciding/indexing.hpp"
#include "engine/verdicts/deciding/rewritten.hpp"
#include "engine/verdicts/deciding/strategy.hpp"
#include "formulas/logic/abstraction.hpp"

namespace aggcheck {
namespace {

std::optional<Step> proof_of(const Problem& problem, Budget& budget) {
  Outcome outcome = prove(problem, budget);
  return outcome.holds == Answer::yes ? std::move(outcome.proof) : std::nullopt;
}

/// A claim that holds on more worlds holds on fewer.
std::optional<Step> keeping_givens(const Problem& problem, const std::vector<std::size_t>& kept,
                                   Budget& budget) {
  const Part part = with_factors(claims_of(problem), kept);
  std::optional<Step> premise = proof_of(problem_of(problem, part), budget);
  if (!premise) {
    return std::nullopt;
  }
  return joined(Step::Rule::parts, problem, {part}, {std::move(*premise)});
}

std::vector<std::size_t> unary_givens(const Problem& problem, Budget& budget) {
  std::vector<std::size_t> givens = factors_with(problem, Factor::Use::given);
  std::erase_if(givens, [&](std::size_t position) {
    try {
      static_cast<void>(unary_form(problem_of(problem, {.factors = {position}}), budget));
      return false;
    } catch (const OutsideFragment&) {
      return true;
    }
  });
  return givens;
}

std::optional<Step> by_cases(const Problem& problem, const Index& index, Budget& budget) {
  Step step{.rule = Step::Rule::index, .problem = problem, .index = index};
  for (const Problem& instance : cases_of(problem, index, budget)) {
    std::optional<Step> premise = proof_of(instance, budget);
    if (!premise) {
      return std::nullopt;
    }
    step.premises.push_back(std::move(*premise));
  }
  return step;
}

/// g is h times the product over the members, where h has the factors without a chosen variable.
std::optional<Step> by_index(const Problem& problem, const Index& index, Budget& budget) {
  Part indexed{.summed = claims_of(problem).summed};
  Part rest;
  Index narrowed{.domain = index.domain};
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    if (index.chosen[position] || problem.factors[position].use == Factor::Use::given) {
      indexed.factors.push_back(position);
      narrowed.chosen.push_back(index.chosen[position]);
    } else {
      rest.factors.push_back(position);
    }
  }
  if (rest.factors.empty()) {
    return by_cases(problem, index, budget);
  }
  rest = with_factors(std::move(rest), factors_with(problem, Factor::Use::given));
  std::optional<Step> first = by_cases(problem_of(problem, indexed), narrowed, budget);
  std::optional<Step> second = first ? proof_of(problem_of(problem, rest), budget) : std::nullopt;
  if (!second) {
    return std::nullopt;
  }
  return joined(Step::Rule::parts, problem, {indexed, rest},
                {std::move(*first), std::move(*second)});
}

std::optional<Step> indirectly(const Problem& problem, Budget& budget) {
  const std::vector<std::size_t> kept = unary_givens(problem, budget);
  if (!kept.empty() && kept != factors_with(problem, Factor::Use::given)) {
    if (std::optional<Step> proof = keeping_givens(problem, kept, budget)) {
      return proof;
    }
  }
  // Choices of index multiply with depth, so all of them together count as one attempt.
  Budget share = budget.share(steps_per_attempt);
  for (const Index& index : candidate_indices(problem)) {
    if (std::optional<Step> proof = by_index(problem, index, share)) {
      return proof;
    }
  }
  // Throws if the choices failed for lack of steps.
  share.spend();
  return std::nullopt;
}

std::optional<Step> resting_on(Step step, const Problem& premise, Budget& budget) {
  std::optional<Step> proof = proof_of(premise, budget);
  if (!proof) {
    return std::nullopt;
  }
  step.premises.push_back(std::move(*proof));
  return step;
}

std::optional<Step> by_abstraction(const Problem& problem, Budget& budget) {
  const std::optional<Problem> abstraction = abstraction_of(problem, budget);
  return abstraction ? resting_on({Step::Rule::abstract, problem}, *abstraction, budget)
                     : std::nullopt;
}

std::optional<Step> by_recursion(const Problem& problem, Budget& budget) {
  for (const Recursion& recursion : candidate_recursions(problem, budget)) {
    const Step step{.rule = Step::Rule::recursion, .problem = problem, .recursion = recursion};
    if (auto proof = resting_on(step, with_loops_cut(problem, recursion, budget), budget)) {
      return proof;
    }
  }
  return std::nullopt;
}

/// A hidden order is summed out last, so all the rest may take it as given.
std::optional<Step> by_hidden_order(const Problem& problem, Budget& budget) {
  const std::vector<Part> orders = hidden_orders(problem, budget);
  if (orders.empty()) {
    return std::nullopt;
  }
  const Part& order = orders.front();
  Step last{.rule = Step::Rule::order, .problem = problem};
  Part rest = claims_of(problem);
  if (rest.factors == order.factors) {
    return last;
  }
  last.problem = problem_of(problem, order);
  std::erase_if(rest.factors, [&](std::size_t factor) {
    return std::ranges::binary_search(order.factors, factor);
  });
  std::erase(rest.summed, order.summed[0]);
  rest = with_factors(std::move(rest), factors_with(problem, Factor::Use::given));
  rest.assumed = order.factors;
  // Soft formulas may have kept a problem in one piece whose hard formulas alone fall apart.
  const auto method = problem.vocabulary.unsummed == Role::held ? prove_in_parts : prove;
  Outcome first = method(problem_of(problem, rest), budget);
  if (first.holds != Answer::yes) {
    return std::nullopt;
  }
  return joined(Step::Rule::parts, problem, {rest, order},
                {std::move(first.proof.value()), std::move(last)});
}

std::optional<Step> without_parents(const Problem& problem, Budget& budget) {
  const auto is_varied = [&](PredicateId predicate) {
    return problem.vocabulary.relations[predicate].role == Role::varied;
  };
  const auto has_parent = [&](const Factor& factor) {
    return factor.use == Factor::Use::weighed &&
           std::ranges::any_of(predicates_in(*problem.graph, factor.formula), is_varied);
  };
  if (problem.vocabulary.unsummed == Role::held ||
      std::ranges::any_of(problem.factors, has_parent)) {
    return std::nullopt;
  }
  return resting_on({Step::Rule::parentless, problem}, support_of(problem), budget);
}

using Way = Outcome (*)(const Problem&, Budget&);

template <std::optional<Step> (*Prove)(const Problem&, Budget&)>
Outcome proving(const Problem& problem, Budget& budget) {
  std::optional<Step> proof = Prove(problem, budget);
  return {.holds = proof ? Answer::yes : Answer::undecided, .proof = std::move(proof)};
}

Outcome at_a_glance(const Problem& problem, const KnownSizes& sizes, Budget& budget) {
  Budget share = budget.share(steps_per_glance);
  return attempt(problem, share, sizes);
}

bool is_too_wide(const Outcome& glance) {
  return !glance.obstacle.limit.empty() && glance.obstacle.limit != "zero test";
}

/// What the first of some ways that take a wide problem apart finds. Each is cut short.
Outcome by_narrowing(const Problem& problem, const std::vector<Way>& ways, Budget& budget) {
  constexpr std::uint64_t steps_per_way = 1'000'000;
  constexpr std::uint64_t steps_per_item = 10'000;
  std::uint64_t items = problem.factors.size();
  for (const Population& population : problem.vocabulary.populations) {
    items += population.named.size();
  }
  for (const Way way : ways) {
    try {
      Budget share = budget.share(steps_per_way + steps_per_item * items);
      if (Outcome outcome = way(problem, share); outcome.proof) {
        return outcome;
      }
    } catch (const BudgetExceeded& limit) {
      static_cast<void>(given_up(limit));
    }
  }
  return {};
}

Outcome at_fewest(const Problem& problem, Budget& budget) {
  std::optional<Step> refutation = ground_refutation(problem, fewest_in_use(problem), budget);
  return {.holds = refutation ? Answer::no : Answer::undecided, .proof = std::move(refutation)};
}

bool holds_when_narrowed(const Problem& problem, const KnownSizes& sizes, Budget& budget) {
  const std::vector<Way> ways{proving<by_codes>, proving<by_names>, by_tables};
  return by_narrowing(at_sizes(problem, sizes), ways, budget).holds == Answer::yes;
}

/// A smallest counterexample that needs one individual more than the fewest, such as one without a
/// name.
Outcome with_one_more(const Problem& problem, Budget& budget) {
  const KnownSizes fewest = fewest_in_use(problem);
  for (const auto& [domain, size] : fewest) {
    KnownSizes sizes = fewest;
    ++sizes[domain];
    if (std::optional<Step> refutation = ground_refutation(problem, sizes, budget)) {
      const Outcome below = at_a_glance(problem, fewest, budget);
      const bool is_smallest =
          below.proof ? below.holds == Answer::yes : holds_when_narrowed(problem, fewest, budget);
      return is_smallest ? Outcome{.holds = Answer::no, .proof = std::move(refutation)} : Outcome();
    }
  }
  return {};
}

/// With one property and no names, there is nothing to take apart.
bool is_narrow(const Vocabulary& vocabulary) {
  const auto has_names = [](const Population& population) { return !population.named.empty(); };
  return vocabulary.relations.size() == 1 && vocabulary.relations[0].domains.size() == 1 &&
         std::ranges::none_of(vocabulary.populations, has_names);
}

/// The pipeline's outcome. Where that is dear, a small counterexample or a narrower problem is
/// looked for first.
Outcome directly(const Problem& problem, Budget& budget) {
  if (is_narrow(problem.vocabulary)) {
    return attempt(problem, budget);
  }
  Outcome glance = at_a_glance(problem, {}, budget);
  if (!is_too_wide(glance)) {
    return glance;
  }
  const std::vector<Way> ways{proving<by_codes>, at_fewest, proving<by_scopes>,
                              proving<by_names>, by_tables, proving<indirectly>,
                              with_one_more};
  if (Outcome narrowed = by_narrowing(problem, ways, budget); narrowed.proof) {
    return narrowed;
  }
  return glance.obstacle.limit == "steps" ? attempt(problem, budget) : glance;
}

}  // namespace

Outcome prove(const Problem& problem, Budget& budget) {
  // A base can be large and anything at all, and a sound addition seldom needs it.
  if (has_given(problem)) {
    if (std::optional<Step> proof = keeping_givens(problem, {}, budget)) {
      return {.holds = Answer::yes, .proof = std::move(proof)};
    }
  }
  Outcome direct = directly(problem, budget);
  if (direct.holds != Answer::undecided) {
    return direct;
  }
  for (const auto way : {proving<indirectly>, proving<by_abstraction>, proving<by_recursion>,
                         proving<by_hidden_order>, proving<without_parents>, proving<by_scopes>,
                         by_pairs, proving<by_codes>}) {
    try {
      if (Outcome outcome = way(problem, budget); outcome.proof) {
        return outcome;
      }
    } catch (const BudgetExceeded& limit) {
      // What stopped the direct way is the better reason, but the limit is named too.
      direct.obstacle.limit = given_up(limit).obstacle.limit;
    }
  }
  return direct;
}

Outcome settle_ground(const Problem& problem, const KnownSizes& sizes, Budget& budget) {
  Outcome glance = at_a_glance(problem, sizes, budget);
  if (!is_too_wide(glance)) {
    return glance;
  }
  if (std::optional<Step> refutation = ground_refutation(problem, sizes, budget)) {
    return {.holds = Answer::no, .proof = std::move(refutation)};
  }
  if (holds_when_narrowed(problem, sizes, budget)) {
    return {.holds = Answer::yes};
  }
  return attempt(problem, budget, sizes);
}

Step joined(Step::Rule rule, const Problem& problem, std::vector<Part> parts,
            std::vector<Step> premises) {
  return {
      .rule = rule, .problem = problem, .parts = std::move(parts), .premises = std::move(premises)};
}

}  // namespace aggcheck
