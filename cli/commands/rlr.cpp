
#include <ostream>

#include "cli/questions.hpp"
#include "engine/aggregators/regression/regression.hpp"
#include "reports/classification_report.hpp"

namespace aggcheck::cli {
namespace {

Status run_rlr(const Invocation& invocation) {
  const Source source = load(invocation, invocation.operands[0]);
  const PosedQuestion posed =
      pose_with_notes(invocation, question_about(invocation, source, Question::Kind::model));
  Budget budget = invocation.budget();
  const aggregators::Regression regression = aggregators::regression_of(posed, budget);
  const aggregators::Classification found = aggregators::classify(regression.odds, budget);
  invocation.console.out << reports::regression_report(regression, found, invocation.style());
  return Status::yes;
}

}  // namespace

Command rlr_command() {
  return {.name = "rlr",
          .summary = "Read weighted formulas as relational logistic regression, and classify it",
          .operands = "FILE",
          .flags = reading_flags(),
          .example = "rlr examples/regression.mln",
          .run = run_rlr};
}

}  // namespace aggcheck::cli
