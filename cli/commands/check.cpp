#include "cli/json.hpp"
#include "cli/questions.hpp"
#include "engine/verdict/verdict.hpp"

namespace aggcheck::cli {
namespace {

Status check(const Invocation& invocation) {
  const PosedQuestion posed = pose_with_notes(
      invocation, question_about(invocation, load(invocation, invocation.operands[0])));
  Budget budget = invocation.budget();
  const Verdict verdict = judge(posed, budget);
  const Answer holds = verdict.outcome.holds;
  Json fields{{"verdict", holds == Answer::yes  ? "dependent"
                          : holds == Answer::no ? "not-dependent"
                                                : "undecided"}};
  if (holds == Answer::no) {
    fields["smallest_size"] = counterexample_size(*verdict.outcome.proof);
  }
  if (verdict.aggregator) {
    const Saturation& found = verdict.aggregator->saturation;
    fields["saturation"] = found.least ? Json(*found.least) : Json();
    fields["depends_on_parents"] = found.depends_on_parents == Answer::yes;
  }
  print_json(invocation.console, fields);
  return status_of(holds);
}

}  // namespace

Command check_command() {
  return {.name = "check",
          .summary = "Decide whether each file adds its children without changing the rest",
          .operands = "FILE",
          .flags = addition_flags(),
          .example = "check examples/or.mln",
          .run = check};
}

}  // namespace aggcheck::cli
