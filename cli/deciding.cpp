#include "cli/deciding.hpp"

#include <ostream>

#include "cli/certificates.hpp"
#include "cli/questions.hpp"
#include "cli/reports/verdict_json.hpp"
#include "cli/reports/verdict_text.hpp"
#include "engine/verdicts/diagnosis/vacuity.hpp"
#include "formulas/numbers/allowance.hpp"
#include "formulas/questions/slips.hpp"

namespace aggcheck::cli {
namespace {

/// Each hint has steps of its own, which its arithmetic spends too, and is dropped when they end.
void hint(const Budget& question, const std::function<void(Budget&)>& find) {
  constexpr std::uint64_t steps_per_hint = 3'000'000;
  Budget clock = question.deadline_only();
  Budget budget = clock.share(steps_per_hint);
  try {
    const numbers::Allowance charged(budget);
    find(budget);
  } catch (const BudgetExceeded&) {
    // The verdict stands without its illustrations.
  }
}

void diagnose(Findings& findings, const Budget& question) {
  const std::optional<Aggregator>& aggregator = findings.verdict.aggregator;
  const std::optional<Counterexample>& counterexample = findings.counterexample;
  const Outcome& outcome = findings.verdict.outcome;
  if (aggregator) {
    hint(question, [&](Budget& budget) { findings.cases = case_table(aggregator->odds, budget); });
  }
  if (outcome.holds == Answer::yes && findings.posed.question.kind == Question::Kind::dependence) {
    hint(question,
         [&](Budget& budget) { findings.size_factor = size_factor(*outcome.proof, budget); });
  }
  if (aggregator && counterexample) {
    hint(question, [&](Budget& budget) {
      findings.harm = harm_of(*aggregator->analysis, counterexample->parameters, budget);
    });
  }
  if (counterexample && counterexample->fault == Fault::side_effect) {
    hint(question,
         [&](Budget& budget) { findings.roundings = rounded_weights(findings.posed, budget); });
  }
}

}  // namespace

Findings findings_for(const Invocation& invocation, Question question, Detail detail) {
  Budget budget = invocation.budget();
  Findings findings{.posed = pose(std::move(question))};
  warn(invocation.console, slips_in(findings.posed));
  findings.verdict = judge(findings.posed, budget, ProgressLine(invocation.console).callback());
  const Outcome& outcome = findings.verdict.outcome;
  if (outcome.holds == Answer::no) {
    findings.counterexample = counterexample_of(*outcome.proof, findings.posed.weights);
  }
  if (outcome.holds == Answer::yes) {
    hint(budget,
         [&](Budget& own) { findings.vacuous = allows_no_world(findings.posed.problem, own); });
  }
  if (detail == Detail::full) {
    diagnose(findings, budget);
  }
  return findings;
}

Status decide_and_report(const Invocation& invocation, Question question) {
  const Findings findings = findings_for(invocation, std::move(question), Detail::full);
  certify(invocation, findings.posed, findings.verdict);
  const Console console = console_for_report(invocation);
  if (invocation.json()) {
    print_json(console, verdict_json(findings));
  } else {
    console.out << verdict_text(findings, console);
  }
  return status_of(findings.verdict.outcome.holds);
}

}  // namespace aggcheck::cli
