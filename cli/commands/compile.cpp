#include <algorithm>
#include <charconv>
#include <ostream>

#include "cli/aggregators.hpp"
#include "cli/models.hpp"
#include "cli/questions.hpp"
#include "engine/aggregators/compilation/compilation.hpp"
#include "formulas/syntax/dialect.hpp"
#include "formulas/syntax/input_limits.hpp"
#include "reports/model_report.hpp"

namespace aggcheck::cli {
namespace {

std::uint64_t bound_in(const std::string& text) {
  std::uint64_t bound = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, bound).ptr != end || bound == 0 ||
      bound > max_counting_bound) {
    throw InputError({.span = {.source = std::make_shared<const Source>(Source{"--at-most", text})},
                      .message = "the bound must be a whole number from 1 to 10^9",
                      .hint = "write it as in --at-most 3"});
  }
  return bound;
}

aggregators::Foundation foundation_for(const Invocation& invocation, const Budget& budget) {
  Question question = question_about(invocation, {});
  question.spec = load(invocation, invocation.operands[0]);
  // --dialect is the grammar of the base. A net has only one.
  question.spec->dialect.clear();
  aggregators::Foundation foundation = aggregators::foundation_of(question, budget);
  for (const Diagnostic& note : foundation.notes) {
    invocation.console.err << render(note, "note") << '\n';
  }
  return foundation;
}

Status run_compile(const Invocation& invocation) {
  aggregators::Wishes wishes = wishes_of(invocation);
  wishes.allow_hidden = true;
  if (const std::optional<std::string> text = invocation.value("--at-most")) {
    wishes.at_most = bound_in(*text);
  }
  const std::string dialect = invocation.value("--to").value_or("native");
  wishes.splits_weights = dialect_named(dialect).splits_weights;
  const Budget budget = invocation.budget();
  const aggregators::Compilation result =
      compile(foundation_for(invocation, budget), wishes, budget);
  if (!result.written) {
    invocation.failures() << reports::compilation_refusal(result, invocation.style());
    // No theorem limits what hidden predicates can do, so no refusal is a proof.
    return Status::undecided;
  }
  if (wishes.at_most && result.draft.bounds.empty()) {
    invocation.console.err << "note: no node needs --at-most, so the base is left as it was\n";
  }
  const PrintedModel printed =
      deliver_model(invocation, *result.written, dialect, result.notes, budget);
  if (invocation.json()) {
    invocation.console.out << reports::compilation_json(result, printed, invocation.style());
  }
  return Status::yes;
}

}  // namespace

Command compile_command() {
  std::vector<Flag> flags = encoding_flags(
      {{"--base", "FILE", "The model to add the nodes to"},
       {"--at-most", "K", "Add to the base that a guard holds for at most K instances"}});
  std::ranges::find(flags, "--allow-hidden", &Flag::name)->help = "This is always allowed here";
  flags.push_back({"--output", "FILE", "Write the model to this file"});
  flags.push_back(dialect_flag("--to", "The grammar to write in; by default the native one"));
  return {.name = "compile",
          .summary = "Write a model that is proved to meet a specification or a Bayes net",
          .operands = "SPEC",
          .flags = reading_flags(flags),
          .example = "compile examples/epidemic.pbn --base examples/epidemic-base.mln --at-most 3",
          .run = run_compile};
}

}  // namespace aggcheck::cli
