#include <limits>
#include <ostream>

#include "cli/documents/explanation.hpp"
#include "cli/json.hpp"
#include "cli/questions.hpp"
#include "cli/reports/phrases.hpp"
#include "engine/verdicts/explanation/passes.hpp"
#include "formulas/reading/files.hpp"

namespace aggcheck::cli {
namespace {

Json theta_json(const Theta& theta) {
  std::map<AxisId, std::uint32_t> used(theta.used.begin(), theta.used.end());
  const Real value = theta.log ? exp(*theta.log) : Real();
  return {{"b", theta.point[child_axis]},
          {"k0", used[n0_axis]},
          {"k1", used[n1_axis]},
          {"exact", to_string(value)},
          {"value", approximate_json(value)},
          {"log", theta.log ? approximate_json(*theta.log) : Json()}};
}

Json explanation_json(const PosedQuestion& posed, const Verdict& verdict) {
  const Outcome& outcome = verdict.outcome;
  Json fields{{"verdict", verdict_word(posed.question.kind, outcome.holds)}};
  if (outcome.holds == Answer::undecided) {
    fields["reason"] = outcome.obstacle.reason;
  }
  if (verdict.aggregator) {
    const ProductForm& product = verdict.aggregator->analysis->product;
    fields["threshold"] = threshold(product);
    fields["theta"] = Json::array();
    for (const Theta& theta : thetas_of(product, std::numeric_limits<std::size_t>::max()).items) {
      fields["theta"].push_back(theta_json(theta));
    }
  }
  return fields;
}

/// Without `--format`, the name of the output file says what it should hold.
std::string format_of(const Invocation& invocation) {
  const std::string output = invocation.value("--output").value_or("");
  const char* implied = output.ends_with(".html")  ? "html"
                        : output.ends_with(".tex") ? "latex"
                                                   : "text";
  return invocation.value("--format").value_or(implied);
}

std::string document_text(const Invocation& invocation, const PosedQuestion& posed,
                          const Verdict& verdict) {
  const std::string format = format_of(invocation);
  Budget budget = invocation.budget();
  const Document document = explanation(posed, verdict, format == "html", budget);
  if (format == "text") {
    return render_text(document);
  }
  return format == "html" ? render_html(document) : render_latex(document);
}

Status explain(const Invocation& invocation) {
  const PosedQuestion posed = pose_with_notes(
      invocation, question_about(invocation, load(invocation, invocation.operands[0])));
  Budget budget = invocation.budget();
  const Verdict verdict = judge(posed, budget, ProgressLine(invocation.console).callback());
  const std::optional<std::string> output = invocation.value("--output");
  if (output) {
    write_file(*output, document_text(invocation, posed, verdict));
  }
  if (invocation.json()) {
    Json fields = explanation_json(posed, verdict);
    if (!output && invocation.has("--format")) {
      fields["document"] = document_text(invocation, posed, verdict);
    }
    print_json(invocation.console, fields);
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
          .flags = addition_flags({{.name = "--format",
                                    .value = "FORMAT",
                                    .help = "By default text, or what the output's extension says",
                                    .choices = {"text", "latex", "html"}},
                                   {"--output", "FILE", "Write the explanation to a file"}}),
          .example = "explain examples/or.mln --format html --output or.html",
          .run = explain};
}

}  // namespace aggcheck::cli
