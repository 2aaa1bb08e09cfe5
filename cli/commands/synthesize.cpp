#include <fmt/format.h>

#include "cli/aggregators.hpp"
#include "cli/models.hpp"
#include "cli/questions.hpp"
#include "cli/reports/classification.hpp"

namespace aggcheck::cli {
namespace {

using aggregators::Encoding;
using aggregators::Synthesis;

void deliver(const Invocation& invocation, const Encoding& encoding) {
  deliver_model(invocation, {"the encoding", encoding.text, "native"},
                invocation.value("--dialect").value_or("native"), encoding.exact,
                {{"synthesized", true},
                 {"hidden", encoding.hidden},
                 {"saturation", encoding.saturation ? Json(*encoding.saturation) : Json()}});
}

void refuse(const Invocation& invocation, const Synthesis& synthesis, const std::string& subject) {
  if (invocation.json()) {
    Json fields{{"synthesized", false}};
    fields.update(classification_json(synthesis.classification));
    fields.update({{"reason", synthesis.reason}, {"options", synthesis.options}});
    print_json(invocation.console, fields);
    return;
  }
  const char* wanted = invocation.has("--epsilon") ? "encoding within epsilon" : "exact encoding";
  const std::string headline =
      synthesis.found == Answer::no
          ? fmt::format("'{}' has no {} without hidden predicates", subject, wanted)
          : fmt::format("undecided: no encoding of '{}' was found", subject);
  explain_refusal(invocation.console, headline, synthesis.reason, synthesis.options);
}

Status run_synthesize(const Invocation& invocation) {
  aggregators::Wishes wishes = wishes_of(invocation);
  Budget budget = invocation.budget();
  const GivenAggregator given = given_aggregator(invocation, budget);
  wishes.title = given.text;
  const Synthesis synthesis = synthesize(given.tree, wishes, budget);
  if (synthesis.encoding) {
    deliver(invocation, *synthesis.encoding);
  } else {
    refuse(invocation, synthesis, given.text);
  }
  return status_of(synthesis.found);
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
