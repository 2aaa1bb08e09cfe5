#include <ostream>

#include "cli/aggregators.hpp"
#include "cli/models.hpp"
#include "cli/questions.hpp"
#include "formulas/aggregators/reader.hpp"
#include "formulas/syntax/dialect.hpp"
#include "reports/model_report.hpp"

namespace aggcheck::cli {
namespace {

Status run_synthesize(const Invocation& invocation) {
  aggregators::Wishes wishes = wishes_of(invocation);
  Budget budget = invocation.budget();
  const GivenAggregator given = given_aggregator(invocation, budget);
  const std::string dialect = invocation.value("--dialect").value_or("native");
  wishes.splits_weights = dialect_named(dialect).splits_weights;
  const Expression written = aggregators::written_aggregator(*given.tree.span().source);
  const aggregators::Synthesis result =
      aggregators::synthesize(written, given.text, wishes, budget);
  if (!result.written) {
    invocation.failures() << reports::synthesis_refusal(result.design, given.text, wishes,
                                                        invocation.style());
    return status_of(result.design.found);
  }
  const PrintedModel printed =
      deliver_model(invocation, *result.written, dialect, result.notes, budget);
  if (invocation.json()) {
    invocation.console.out << reports::synthesis_json(result, printed, invocation.style());
  }
  return Status::yes;
}

}  // namespace

Command synthesize_command() {
  std::vector<Flag> flags = encoding_flags();
  flags.push_back({"--output", "FILE", "Write the model to this file"});
  flags.push_back(dialect_flag("--dialect", "The grammar to write the model in"));
  return {.name = "synthesize",
          .summary = "Write a model that encodes an aggregator without a side effect",
          .operands = "AGGREGATOR",
          .flags = flags,
          .example = "synthesize 'noisy-or(0.3)' --epsilon 1e-3",
          .run = run_synthesize};
}

}  // namespace aggcheck::cli
