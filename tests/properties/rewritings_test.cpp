// The rules for relations and wide models, against full grounding. A model that the oracle can
// ground is too small to need most of them, so each is applied by hand.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/certificate.hpp"
#include "engine/verdicts/deciding/ground_search.hpp"
#include "engine/verdicts/deciding/rewritten.hpp"
#include "engine/verdicts/deciding/strategy.hpp"
#include "oracle/families.hpp"
#include "proofs/format/json.hpp"
#include "proofs/kernel/rewritings.hpp"
#include "proofs/kernel/verifier.hpp"
#include "properties/comparison.hpp"
#include "properties/witness.hpp"

namespace aggcheck::properties {
namespace {

using Method = Outcome (*)(const Problem&, Budget&);

Outcome outcome_with(std::optional<Step> proof, Answer holds) {
  return {.holds = proof ? holds : Answer::undecided, .proof = std::move(proof)};
}

Outcome as_the_program_does(const Problem& problem, Budget& budget) {
  return decide(problem, budget);
}

Outcome through_scopes(const Problem& problem, Budget& budget) {
  return outcome_with(by_scopes(problem, budget), Answer::yes);
}

Outcome through_codes(const Problem& problem, Budget& budget) {
  return outcome_with(by_codes(problem, budget), Answer::yes);
}

Outcome through_names(const Problem& problem, Budget& budget) {
  Outcome outcome = prove_in_parts(proofs::premise_of_names(problem, budget), budget);
  return outcome.holds == Answer::yes ? by_way_of({Step::Rule::names, problem}, std::move(outcome))
                                      : Outcome();
}

Outcome through_ground_worlds(const Problem& problem, Budget& budget) {
  return outcome_with(ground_refutation(problem, fewest_in_use(problem), budget), Answer::no);
}

void hold_against_oracle(const oracle::Trial& trial, const PosedQuestion& posed,
                         const Outcome& outcome) {
  constexpr std::size_t largest_size = 4;
  const oracle::Effort little(model_count() > 200 ? 1'000'000 : 100'000);
  const oracle::Survey survey = oracle::survey(trial, little, largest_size);
  if (outcome.holds == Answer::yes) {
    CHECK_MESSAGE(!survey.refuted, "wrongly proved");
  } else {
    const std::uint64_t size = counterexample_size(*outcome.proof);
    CHECK(size > survey.covered);
    CHECK((!outcome.smallest || !survey.refuted || size == survey.covered + 1));
    check_witness(trial, witness_of(*outcome.proof));
  }
  Budget budget(proofs::checking_steps);
  const std::string text = certificate_of(posed, {.outcome = outcome}, budget);
  CHECK_NOTHROW(static_cast<void>(proofs::verify(proofs::read_certificate(text), budget)));
}

/// The method must decide some of the family's models, and be right on all of those.
void try_method(Method method, Family family) {
  std::map<Answer, std::uint64_t> answers;
  const std::uint64_t models = std::max<std::uint64_t>(24, model_count() / 25);
  for (std::uint64_t seed = first_seed(); seed < first_seed() + models; ++seed) {
    const oracle::Trial trial = family(seed);
    const std::string context = fmt::format("seed {}\n{}", seed, describe(trial));
    INFO(context);
    const PosedQuestion posed = pose(question_of(trial));
    Budget budget(Budget::default_steps / 200);
    Outcome outcome;
    try {
      outcome = method(posed.problem, budget);
    } catch (const BudgetExceeded& limit) {
      outcome = given_up(limit);
    }
    ++answers[outcome.holds];
    if (outcome.proof && posed.refutable) {
      hold_against_oracle(trial, posed, outcome);
    }
  }
  MESSAGE(fmt::format("{} proved, {} refuted, {} undecided", answers[Answer::yes],
                      answers[Answer::no], answers[Answer::undecided]));
  CHECK(answers[Answer::undecided] < models);
}

}  // namespace

TEST_CASE("random models: relations are taken pair by pair") {
  try_method(by_pairs, oracle::related_pairs);
  try_method(by_pairs, oracle::two_relations);
  try_method(as_the_program_does, oracle::related_pairs);
}

TEST_CASE("random models: predicates are summed into tables") {
  try_method(by_tables, oracle::summed_predicates);
  try_method(by_tables, oracle::indexed_child);
}

TEST_CASE("random models: quantifiers get their narrowest scopes") {
  try_method(through_scopes, oracle::clauses_and_quantifiers);
  try_method(through_scopes, oracle::two_formulas);
}

TEST_CASE("random models: values are written in binary") {
  try_method(through_codes, oracle::many_valued_net);
}

TEST_CASE("random models: named members are set apart") {
  try_method(through_names, oracle::many_parents);
  try_method(through_names, oracle::with_base);
}

TEST_CASE("random models: ground worlds are counted") {
  try_method(through_ground_worlds, oracle::many_valued_net);
  try_method(through_ground_worlds, oracle::with_base);
  try_method(through_ground_worlds, oracle::two_distributions);
  try_method(through_ground_worlds, oracle::two_conditionals);
}

}  // namespace aggcheck::properties
