#include <ostream>

#include "cli/aggregators.hpp"
#include "cli/reports/classification.hpp"
#include "formulas/text/dialect_printer.hpp"
#include "formulas/text/files.hpp"
#include "formulas/text/reader.hpp"

namespace aggcheck::cli {
namespace {

using aggregators::Encoding;
using aggregators::Synthesis;

/// The native text keeps its comments.
PrintedModel in_dialect(const Invocation& invocation, const Encoding& encoding) {
  const std::string dialect = invocation.value("--dialect").value_or("native");
  if (dialect == "native") {
    return {.text = encoding.text};
  }
  PrintedModel printed =
      print_in_dialect(read_model({"the encoding", encoding.text, "native"}), dialect);
  for (const Diagnostic& note : printed.notes) {
    invocation.console.err << render(note, "note") << '\n';
  }
  return printed;
}

void deliver(const Invocation& invocation, const Encoding& encoding) {
  const PrintedModel printed = in_dialect(invocation, encoding);
  const std::string path = invocation.value("--output").value_or("-");
  if (path != "-") {
    write_file(path, printed.text);
  }
  if (invocation.json()) {
    print_json(invocation.console,
               {{"synthesized", true},
                {"exact", encoding.exact && !printed.rounded},
                {"rounded", printed.rounded},
                {"hidden", encoding.hidden},
                {"saturation", encoding.saturation ? Json(*encoding.saturation) : Json()},
                {"model", printed.text}});
  } else if (path == "-") {
    invocation.console.out << printed.text;
  }
}

void refuse(const Invocation& invocation, const Synthesis& synthesis, const std::string& subject) {
  if (invocation.json()) {
    Json fields{{"synthesized", false}};
    fields.update(classification_json(synthesis.classification));
    fields.update({{"reason", synthesis.reason}, {"options", synthesis.options}});
    print_json(invocation.console, fields);
    return;
  }
  std::ostream& err = invocation.console.err;
  if (synthesis.found == Answer::no) {
    err << "'" << subject << "' has no "
        << (invocation.has("--epsilon") ? "encoding within epsilon" : "exact encoding")
        << " without hidden predicates:\n";
  } else {
    err << "undecided: no encoding of '" << subject << "' was found:\n";
  }
  err << "  " << synthesis.reason << ".\n";
  for (const std::string& option : synthesis.options) {
    err << "  " << option << ".\n";
  }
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
  flags.push_back({.name = "--dialect",
                   .value = "NAME",
                   .help = "The grammar to write the model in",
                   .choices = {"native", "alchemy", "forclift", "pracmln", "probcog", "wfomc"}});
  return {.name = "synthesize",
          .summary = "Write a model that encodes an aggregator without a side effect",
          .operands = "AGGREGATOR",
          .flags = flags,
          .example = "synthesize 'noisy-or(0.3)' --epsilon 1e-3",
          .run = run_synthesize};
}

}  // namespace aggcheck::cli
