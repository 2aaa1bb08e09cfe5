#include <fmt/format.h>

#include "cli/aggregators.hpp"
#include "cli/models.hpp"
#include "cli/questions.hpp"
#include "cli/reports/classification.hpp"
#include "formulas/syntax/dialect.hpp"

namespace aggcheck::cli {
namespace {

void refuse(const Invocation& invocation, const aggregators::Design& design,
            const std::string& subject) {
  if (invocation.json()) {
    Json fields{{"synthesized", false}};
    fields.update(classification_json(design.classification));
    fields.update({{"reason", design.reason}, {"options", design.options}});
    print_json(invocation.console, fields);
    return;
  }
  const char* wanted = invocation.has("--epsilon") ? "encoding within epsilon" : "exact encoding";
  const std::string headline =
      design.found == Answer::no
          ? fmt::format("'{}' has no {} without hidden predicates", subject, wanted)
          : fmt::format("undecided: no encoding of '{}' was found", subject);
  explain_refusal(invocation.console, headline, design.reason, design.options);
}

Status run_synthesize(const Invocation& invocation) {
  aggregators::Wishes wishes = wishes_of(invocation);
  Budget budget = invocation.budget();
  const GivenAggregator given = given_aggregator(invocation, budget);
  const std::string dialect = invocation.value("--dialect").value_or("native");
  wishes.splits_weights = dialect_named(dialect).splits_weights;
  const Budget for_translation = budget;
  const auto [design, written] = synthesize(given.tree, given.text, wishes, budget);
  if (written) {
    deliver_model(invocation, *written, dialect, {},
                  {{"synthesized", true},
                   {"hidden", !design.encoding.hidden.empty()},
                   {"saturation", written->saturation ? Json(*written->saturation) : Json()}},
                  for_translation);
  } else {
    refuse(invocation, design, given.text);
  }
  return status_of(design.found);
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
