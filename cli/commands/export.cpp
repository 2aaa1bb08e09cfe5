#include <algorithm>
#include <ostream>

#include "cli/models.hpp"
#include "cli/questions.hpp"
#include "cli/subject.hpp"
#include "formulas/nets/probabilities.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/reading/reader.hpp"
#include "reports/model_report.hpp"

namespace aggcheck::cli {
namespace {

/// The file's model with what the flags say about it, so that the new file needs none.
Model with_flags(const PosedQuestion& posed) {
  const Question& question = posed.question;
  Model model = posed.models[0];
  if (!question.children.empty() || !question.hidden.empty()) {
    const AddedPredicates added = added_predicates(question, posed.models);
    model.children = added.children();
    model.hidden = added.hidden();
  }
  for (const std::string& domain : question.fixed) {
    if (std::ranges::count(model.fixed, domain) == 0) {
      model.fixed.push_back(domain);
    }
  }
  for (const auto& setting : question.settings) {
    const std::string& name = setting.first;
    replace_parameter(model, name,
                      read_expression({.name = "--set " + name, .text = setting.second}));
    std::erase_if(model.parameters, [&](const Parameter& own) { return own.name == name; });
  }
  return model;
}

Status run_export(const Invocation& invocation) {
  const std::string dialect = required_flag(invocation, "--to", "alchemy").text;
  Budget budget = invocation.budget();
  const Model model = with_flags(pose_with_notes(
      invocation,
      question_about(invocation, load(invocation, invocation.operands[0]), Question::Kind::model)));
  PrintedModel printed = print_in_dialect(model, dialect);
  const aggregators::TranslationCheck check = require_same_model(model, printed, dialect, budget);
  std::vector<std::string> warnings;
  if (check.same != Answer::yes) {
    warnings.push_back(reports::unproved_translation(check));
  }
  append_comments(printed, dialect, warnings);
  hand_over(invocation, printed, warnings);
  if (invocation.json()) {
    invocation.console.out << reports::export_json(printed, check, warnings, invocation.style());
  }
  return Status::yes;
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .summary = "Write the same model for another tool",
          .operands = "FILE",
          .flags = role_flags({dialect_flag("--to", "The grammar to write in"),
                               {"--output", "FILE", "Write the model to this file"}}),
          .example = "export examples/or.mln --to pracmln",
          .run = run_export};
}

}  // namespace aggcheck::cli
