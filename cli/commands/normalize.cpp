#include <ostream>

#include "cli/questions.hpp"
#include "engine/pipeline/conversion/conversion.hpp"
#include "formulas/reading/files.hpp"
#include "formulas/reading/reader.hpp"
#include "formulas/writing/printer.hpp"
#include "reports/json.hpp"

namespace aggcheck::cli {
namespace {

/// Conversion deepens formulas, which can take them past the reader's limits.
void require_readable(const std::string& text) {
  try {
    static_cast<void>(read_model({.name = "the converted model", .text = text}));
  } catch (const InputError& error) {
    throw BudgetExceeded("printed size",
                         "the converted model would not read back: " + error.diagnostic().message);
  }
}

Status normalize(const Invocation& invocation) {
  const PosedQuestion posed = pose_with_notes(
      invocation,
      question_about(invocation, load(invocation, invocation.operands[0]), Question::Kind::model));
  Budget budget = invocation.budget();
  const std::string text =
      to_string(invocation.has("--to-mln") ? to_ordinary(posed) : to_distinct(posed, budget));
  require_readable(text);
  const std::optional<std::string> output = invocation.value("--output");
  if (output) {
    write_file(*output, text);
  }
  if (invocation.json()) {
    invocation.console.out << reports::text_json("model", text, invocation.style());
  } else if (!output) {
    invocation.console.out << text;
  }
  return Status::yes;
}

}  // namespace

Command normalize_command() {
  return {.name = "normalize",
          .summary = "Print the model in distinct-individual form, or back as an ordinary MLN",
          .operands = "FILE",
          .flags = reading_flags({{"--to-mln", "", "Print an ordinary MLN instead"},
                                  {"--output", "FILE", "Write the model to a file"}}),
          .example = "normalize examples/or.mln",
          .run = normalize};
}

}  // namespace aggcheck::cli
