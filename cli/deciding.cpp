#include "cli/deciding.hpp"

#include <ostream>

#include "cli/certificates.hpp"
#include "cli/coq.hpp"
#include "cli/questions.hpp"
#include "cli/repair_trials.hpp"
#include "cli/tolerance.hpp"
#include "engine/counting/distortion/harm.hpp"
#include "engine/counting/distortion/tolerance.hpp"
#include "formulas/questions/slips.hpp"
#include "reports/verdict_report.hpp"

namespace aggcheck::cli {
namespace {

Findings findings_for(const Invocation& invocation, Question question, Detail detail) {
  Budget budget = invocation.budget();
  PosedQuestion posed = pose(std::move(question));
  warn(invocation.console, slips_in(posed));
  ProgressLine progress(invocation.console);
  if (const std::optional<Real> limit = tolerance_in(invocation)) {
    const std::vector<Point> sizes = sizes_to_tolerate(invocation, posed.problem.vocabulary);
    return distortion::findings_within(std::move(posed), *limit, sizes, detail, budget,
                                       progress.callback());
  }
  Findings findings = findings_of(std::move(posed), detail, budget, progress.callback());
  if (detail == Detail::full && findings.counterexample &&
      findings.posed.question.kind == Question::Kind::dependence) {
    findings.harm = distortion::harm_of(findings, budget);
  }
  return findings;
}

/// Exact weights are the better cure for rounded ones, and a tolerance asks for none.
bool calls_for_repair(const Findings& findings) {
  return findings.posed.question.kind == Question::Kind::dependence && findings.counterexample &&
         findings.roundings.empty() && !findings.tolerance;
}

}  // namespace

reports::BatchResult decide_briefly(const Invocation& invocation,
                                    const std::function<Question()>& ask) {
  try {
    return findings_for(invocation, ask(), invocation.json() ? Detail::described : Detail::brief);
  } catch (const InputError& error) {
    print_error(invocation.console, error);
    return error.diagnostic();
  } catch (const BudgetExceeded& limit) {
    return limit;
  }
}

Status decide_and_report(const Invocation& invocation, Question question) {
  const Findings findings = findings_for(invocation, std::move(question), Detail::full);
  certify(invocation, findings.posed, findings.verdict);
  const Status status = prove_for_coq(invocation, findings);
  const Console console = console_for_report(invocation);
  reports::Style style = invocation.style();
  style.colour = console.colour;
  console.out << reports::verdict_report(findings, style) << std::flush;
  if (!style.json && calls_for_repair(findings)) {
    console.out << reports::repair_advice(try_repairs(invocation, findings.posed),
                                          findings.counterexample->fault);
  }
  return status;
}

}  // namespace aggcheck::cli
