#include "engine/verdicts/diagnosis/findings.hpp"

#include <functional>

#include "engine/verdicts/describing/description.hpp"
#include "engine/verdicts/diagnosis/vacuity.hpp"
#include "formulas/numbers/allowance.hpp"
#include "formulas/questions/size_weights.hpp"

namespace aggcheck {
namespace {

constexpr std::uint64_t steps_per_hint = 3'000'000;

/// No child takes more than half of a hint's steps, and each brings a few of its own.
void describe_children(Findings& findings, const Budget& question) {
  constexpr std::uint64_t steps_per_child = 30'000;
  const PosedQuestion& posed = findings.posed;
  Budget clock = question.deadline_only();
  Budget budget = clock.share(steps_per_hint + steps_per_child * posed.children.size());
  findings.conditionals = describing::conditionals_of(posed, findings.verdict.outcome,
                                                      posed.children, steps_per_hint / 2, budget);
}

void diagnose(Findings& findings, const Budget& question) {
  const std::optional<Aggregator>& aggregator = findings.verdict.aggregator;
  const std::optional<Counterexample>& counterexample = findings.counterexample;
  const Outcome& outcome = findings.verdict.outcome;
  if (aggregator) {
    hint(question, steps_per_hint,
         [&](Budget& budget) { findings.cases = case_table(aggregator->odds, budget); });
  }
  if (outcome.holds == Answer::yes && findings.posed.question.kind == Question::Kind::dependence) {
    hint(question, steps_per_hint,
         [&](Budget& budget) { findings.size_factor = size_factor(*outcome.proof, budget); });
  }
  if (has_size_weights(findings.posed.models)) {
    // The last hint takes each weight to be one number.
    return;
  }
  if (counterexample && counterexample->fault == Fault::side_effect) {
    hint(question, steps_per_hint,
         [&](Budget& budget) { findings.roundings = rounded_weights(findings.posed, budget); });
  }
}

}  // namespace

void hint(const Budget& question, std::uint64_t steps, const std::function<void(Budget&)>& find) {
  Budget clock = question.deadline_only();
  Budget budget = clock.share(steps);
  try {
    const numbers::Allowance charged(budget);
    find(budget);
  } catch (const BudgetExceeded&) {
    // The verdict stands without its illustrations.
  }
}

Findings findings_of(PosedQuestion posed, Detail detail, Budget& budget, const Progress& progress) {
  Verdict verdict = judge(posed, budget, progress);
  return findings_of(std::move(posed), std::move(verdict), detail, budget);
}

Findings findings_of(PosedQuestion posed, Verdict verdict, Detail detail, const Budget& budget) {
  Findings findings{.posed = std::move(posed), .verdict = std::move(verdict)};
  const Outcome& outcome = findings.verdict.outcome;
  if (outcome.holds == Answer::no && findings.posed.refutable) {
    findings.counterexample = counterexample_of(*outcome.proof, findings.posed.weights);
  }
  if (outcome.holds == Answer::yes && findings.posed.small_sizes.empty()) {
    hint(budget, steps_per_hint,
         [&](Budget& own) { findings.vacuous = allows_no_world(findings.posed.problem, own); });
  }
  if (detail != Detail::brief && findings.posed.question.kind == Question::Kind::dependence) {
    describe_children(findings, budget);
  }
  if (detail == Detail::full) {
    diagnose(findings, budget);
  }
  return findings;
}

Answer overall_answer(const Findings& findings) {
  if (!findings.tolerance) {
    return overall_answer(findings.verdict);
  }
  Verdict tolerant{.outcome = {.holds = findings.tolerance->holds}};
  if (findings.verdict.match && !findings.tolerance->covers_match) {
    tolerant.match = {.matches = findings.verdict.match->matches};
  }
  return overall_answer(tolerant);
}

}  // namespace aggcheck
