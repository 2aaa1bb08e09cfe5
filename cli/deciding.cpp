#include "cli/deciding.hpp"

#include <ostream>

#include "cli/certificates.hpp"
#include "cli/questions.hpp"
#include "formulas/questions/slips.hpp"
#include "reports/verdict_report.hpp"

namespace aggcheck::cli {
namespace {

Findings findings_for(const Invocation& invocation, Question question, Detail detail) {
  Budget budget = invocation.budget();
  PosedQuestion posed = pose(std::move(question));
  warn(invocation.console, slips_in(posed));
  return findings_of(std::move(posed), detail, budget, ProgressLine(invocation.console).callback());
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
  const Console console = console_for_report(invocation);
  reports::Style style = invocation.style();
  style.colour = console.colour;
  console.out << reports::verdict_report(findings, style);
  return status_of(overall_answer(findings.verdict));
}

}  // namespace aggcheck::cli
