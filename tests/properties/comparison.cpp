#include "properties/comparison.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstdlib>

#include "engine/verdicts/deciding/certificate.hpp"
#include "proofs/format/json.hpp"
#include "proofs/kernel/verifier.hpp"
#include "properties/witness.hpp"

namespace aggcheck::properties {
namespace {

constexpr std::uint64_t default_models = 200;
constexpr std::uint64_t default_effort = 1'000'000;
constexpr std::size_t most_individuals = 12;

std::uint64_t setting(const char* name, std::uint64_t fallback) {
  const char* text = std::getenv(name);
  return text == nullptr ? fallback : std::stoull(text);
}

Question::Kind kind_of(const oracle::Trial& trial) {
  switch (trial.kind) {
    case oracle::Trial::Kind::dependence:
      return Question::Kind::dependence;
    case oracle::Trial::Kind::distribution:
      return Question::Kind::distribution;
    case oracle::Trial::Kind::conditional:
      return Question::Kind::conditional;
    default:
      return Question::Kind::formulas;
  }
}

void check_refutation(const oracle::Trial& trial, const Outcome& outcome,
                      const oracle::Survey& survey) {
  const std::uint64_t size = counterexample_size(*outcome.proof);
  CHECK_MESSAGE(size > survey.covered, "grounding finds no counterexample of this size");
  if (outcome.smallest && survey.refuted) {
    CHECK_MESSAGE(size == survey.covered + 1, "grounding finds a smaller counterexample");
  }
  check_witness(trial, witness_of(*outcome.proof));
}

void check_undecided(const oracle::Trial& trial, const Obstacle& obstacle,
                     const oracle::Survey& survey) {
  // The number of cells is exponential in the number of types, so a budget can end anywhere.
  if (obstacle.limit != "steps") {
    CHECK_MESSAGE(!trial.decidable, "undecided inside the fragment: ", obstacle.reason);
  }
  if (survey.refuted && obstacle.covered) {
    CHECK_MESSAGE(*obstacle.covered <= survey.covered, "a covered size has a counterexample");
  }
}

/// The certificate verifies, and the true product form of a refuted claim does not prove it.
void check_certificate(const PosedQuestion& posed, const Verdict& verdict) {
  Budget budget(proofs::checking_steps);
  proofs::Certificate certificate =
      proofs::read_certificate(certificate_of(posed, verdict, budget));
  CHECK_NOTHROW(static_cast<void>(proofs::verify(certificate, budget)));
  proofs::Step& root = certificate.steps[0];
  if (root.rule == proofs::Rule::witness && root.closed.empty()) {
    root.rule = proofs::Rule::cells;
    certificate.claim.verdict = proofs::verdict_name(posed.question.kind, true);
    CHECK_THROWS_AS(static_cast<void>(proofs::verify(certificate, budget)), proofs::Rejection);
  }
}

}  // namespace

oracle::Effort effort() {
  return oracle::Effort(static_cast<std::int64_t>(setting("AGGCHECK_EFFORT", default_effort)));
}

std::uint64_t first_seed() {
  return setting("AGGCHECK_SEED", 1);
}

std::uint64_t model_count() {
  return setting("AGGCHECK_MODELS", default_models);
}

Question question_of(const oracle::Trial& trial) {
  Question question{.kind = kind_of(trial),
                    .source = {.name = "model", .text = source_text(trial)},
                    .fixed = fixed_names(trial),
                    .split = trial.split,
                    .settings = trial.set};
  if (const std::optional<std::string> other = other_text(trial)) {
    question.other = Source{.name = "other", .text = *other};
  }
  return question;
}

Comparison compare(const oracle::Trial& trial) {
  Comparison result{.posed = pose(question_of(trial))};
  // Outside the fragment, most of a full budget would go to searches that find nothing.
  Budget budget(trial.decidable ? Budget::default_steps : Budget::default_steps / 100);
  result.verdict = judge(result.posed, budget);
  result.survey = oracle::survey(trial, effort(), most_individuals);
  const Outcome& outcome = result.verdict.outcome;
  if (outcome.holds == Answer::yes) {
    CHECK_MESSAGE(!result.survey.refuted, "wrongly proved: grounding has a counterexample of size ",
                  result.survey.covered + 1);
  } else if (outcome.holds == Answer::no) {
    check_refutation(trial, outcome, result.survey);
  } else {
    check_undecided(trial, outcome.obstacle, result.survey);
  }
  if (outcome.proof) {
    check_certificate(result.posed, result.verdict);
  }
  return result;
}

void compare_family(Family family, const FurtherChecks& further) {
  const std::uint64_t first = first_seed();
  const std::uint64_t models = model_count();
  std::map<Answer, std::uint64_t> answers;
  std::uint64_t late = 0;
  std::vector<std::uint64_t> over_budget;
  for (std::uint64_t seed = first; seed < first + models; ++seed) {
    const oracle::Trial trial = family(seed);
    const std::string context = fmt::format("seed {}\n{}", seed, describe(trial));
    INFO(context);
    const auto run = [&] {
      const Comparison comparison = compare(trial);
      ++answers[comparison.verdict.outcome.holds];
      late += comparison.survey.refuted && comparison.survey.covered >= 3 ? 1 : 0;
      if (trial.decidable && comparison.verdict.outcome.holds == Answer::undecided) {
        over_budget.push_back(seed);
      }
      if (further) {
        further(trial, comparison);
      }
    };
    CHECK_NOTHROW(run());
  }
  MESSAGE(fmt::format("{} proved, {} refuted ({} only from four individuals on), {} undecided",
                      answers[Answer::yes], answers[Answer::no], late, answers[Answer::undecided]));
  if (!over_budget.empty()) {
    MESSAGE(fmt::format("over budget inside the fragment: seeds {}", fmt::join(over_budget, " ")));
  }
  if (models >= default_models) {
    CHECK(over_budget.size() <= models / 100);
    CHECK(answers[Answer::yes] >= models / 10);
    CHECK(answers[Answer::no] >= models / 10);
  }
}

}  // namespace aggcheck::properties
