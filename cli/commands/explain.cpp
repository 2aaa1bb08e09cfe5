#include <ostream>

#include "cli/questions.hpp"
#include "formulas/reading/files.hpp"
#include "reports/documents/explanation.hpp"
#include "reports/explanation_json.hpp"

namespace aggcheck::cli {
namespace {

/// Without `--format`, the name of the output file says what it should hold.
std::string format_of(const Invocation& invocation) {
  const std::string output = invocation.value("--output").value_or("");
  const bool is_latex = output.ends_with(".tex") || invocation.has("--short");
  const char* implied = output.ends_with(".html") ? "html" : is_latex ? "latex" : "text";
  return invocation.value("--format").value_or(implied);
}

std::string document_text(const Invocation& invocation, const PosedQuestion& posed,
                          const Verdict& verdict) {
  const std::string format = format_of(invocation);
  Budget budget = invocation.budget();
  if (invocation.has("--short")) {
    return render_latex(reports::short_explanation(posed, verdict.outcome, budget));
  }
  reports::Document document = reports::explanation(posed, verdict, format == "html", budget);
  if (format != "latex") {
    return format == "html" ? render_html(document) : render_text(document);
  }
  Budget for_proposition = invocation.budget();
  document.proposition = reports::opening_proposition(posed, verdict.outcome, for_proposition);
  return render_latex(document);
}

Status explain(const Invocation& invocation) {
  if (invocation.has("--short") && format_of(invocation) != "latex") {
    throw InputError({.message = "--short writes LaTeX only",
                      .hint = "use it with --format latex; 'aggcheck check' gives a short text"});
  }
  const PosedQuestion posed = pose_with_notes(
      invocation, question_about(invocation, load(invocation, invocation.operands[0])));
  Budget budget = invocation.budget();
  const Verdict verdict = judge(posed, budget, ProgressLine(invocation.console).callback());
  const std::optional<std::string> output = invocation.value("--output");
  if (output) {
    write_file(*output, document_text(invocation, posed, verdict));
  }
  if (invocation.json()) {
    std::optional<std::string> document;
    if (!output && (invocation.has("--format") || invocation.has("--short"))) {
      document = document_text(invocation, posed, verdict);
    }
    invocation.console.out << reports::explanation_json(posed, verdict, document,
                                                        invocation.style());
  } else if (!output) {
    invocation.console.out << document_text(invocation, posed, verdict);
  }
  return verdict.outcome.holds == Answer::undecided ? Status::undecided : Status::yes;
}

}  // namespace

Command explain_command() {
  return {.name = "explain",
          .summary = "Show the derivation of the verdict, pass by pass",
          .operands = "FILE",
          .flags = addition_flags(
              {{.name = "--format",
                .value = "FORMAT",
                .help = "By default text, or what the output's extension says",
                .choices = {"text", "latex", "html"}},
               {"--short", "", "Write only a proposition with its proof, to \\input into a paper"},
               {"--output", "FILE", "Write the explanation to a file"}}),
          .example = "explain examples/or.mln --format html --output or.html",
          .run = explain};
}

}  // namespace aggcheck::cli
