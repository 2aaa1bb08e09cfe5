#include "engine/counting/questions/projective.hpp"

#include <ostream>

#include "cli/certificates.hpp"
#include "cli/questions.hpp"
#include "cli/subject.hpp"
#include "formulas/nets/net_text.hpp"
#include "formulas/questions/slips.hpp"
#include "formulas/syntax/unicode.hpp"
#include "reports/projectivity_report.hpp"

namespace aggcheck::cli {
namespace {

Status projective(const Invocation& invocation) {
  Budget overall = overall_budget(invocation);
  Question question = question_about(invocation, load(invocation, invocation.operands[0]),
                                     Question::Kind::projectivity);
  if (is_net(question.source)) {
    throw InputError({.span = {.source = std::make_shared<const Source>(question.source)},
                      .message = "this is a Bayes net, and 'projective' takes a model",
                      .hint = "'aggcheck compile' makes a model of it"});
  }
  question.population = plain_text(invocation.value("--population").value_or(""));
  const PosedQuestion posed = pose(std::move(question));
  warn(invocation.console, slips_in(posed));
  const Findings findings = decide_projectivity(posed, Budget::default_steps, overall,
                                                ProgressLine(invocation.console).callback());
  certify(invocation, findings.posed, findings.verdict);
  const Console console = console_for_report(invocation);
  reports::Style style = invocation.style();
  style.colour = console.colour;
  console.out << reports::projectivity_report(findings, style);
  return status_of(findings.verdict.outcome.holds);
}

}  // namespace

Command projective_command() {
  return {.name = "projective",
          .summary = "Decide whether a model means the same at every size",
          .operands = "FILE",
          .flags = reading_flags(
              {{"--population", "DOMAIN", "Let only this population grow"}, certificate_flag()}),
          .example = "projective examples/growth/blocks.mln",
          .run = projective};
}

}  // namespace aggcheck::cli
