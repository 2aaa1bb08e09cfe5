#include "engine/aggregators/repair/repair.hpp"

#include <ostream>

#include "cli/aggregators.hpp"
#include "cli/models.hpp"
#include "cli/questions.hpp"
#include "formulas/reading/unweighted.hpp"
#include "formulas/syntax/dialect.hpp"
#include "reports/model_report.hpp"

namespace aggcheck::cli {
namespace {

void forget_dialect(Source& source) {
  source.dialect = to_string(Reading{.unweighted = reading_of(source).unweighted});
}

/// `--dialect` names the grammar to write in. The file is read in it too, unless it is in another.
PosedQuestion pose_file(const Invocation& invocation) {
  Question question =
      question_about(invocation, load(invocation, invocation.operands[0], InPlace::allowed));
  if (!invocation.has("--dialect") || invocation.has("--to")) {
    return pose_with_notes(invocation, std::move(question));
  }
  try {
    return pose_with_notes(invocation, question);
  } catch (const InputError& error) {
    invocation.console.err << "note: the file is not in that dialect ("
                           << error.diagnostic().message << "), so only the result is\n";
  }
  forget_dialect(question.source);
  if (question.other) {
    forget_dialect(*question.other);
  }
  return pose_with_notes(invocation, std::move(question));
}

Status run_repair(const Invocation& invocation) {
  aggregators::Wishes wishes = wishes_of(invocation);
  const Budget budget = invocation.budget();
  const PosedQuestion posed = pose_file(invocation);
  const std::string read_as = invocation.value("--dialect").value_or(posed.models[0].dialect);
  const std::string dialect = invocation.value("--to").value_or(read_as);
  wishes.splits_weights = dialect_named(dialect).splits_weights;
  const Repair result = repair(posed, wishes, budget);
  if (!result.written) {
    invocation.failures() << reports::repair_refusal(result, invocation.style());
    return status_of(result.found);
  }
  if (result.method == Repair::Method::unchanged) {
    invocation.console.err << "note: the model is dependent already\n";
  }
  const PrintedModel printed =
      deliver_model(invocation, *result.written, dialect, result.notes, budget);
  if (invocation.json()) {
    invocation.console.out << reports::repair_json(result, printed, invocation.style());
  }
  return status_of(result.found);
}

}  // namespace

Command repair_command() {
  std::vector<Flag> flags = encoding_flags();
  flags.push_back({"--output", "FILE", "Write the model to this file"});
  flags.push_back(dialect_flag("--to", "The grammar to write in; by default that of the file"));
  return {.name = "repair",
          .summary = "Write the same conditional distribution without its side effect",
          .operands = "FILE",
          .flags = addition_flags(flags),
          .example = "repair examples/smokers-broken.mln",
          .run = run_repair};
}

}  // namespace aggcheck::cli
