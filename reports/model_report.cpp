#include "reports/model_report.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include "engine/aggregators/synthesis/census.hpp"
#include "formulas/writing/printer.hpp"
#include "reports/advice.hpp"
#include "reports/classification_report.hpp"

namespace aggcheck::reports {
namespace {

Json rounding_json(const PrintedModel& printed) {
  if (!printed.cost) {
    return {};
  }
  return {{"exponent", printed.cost->exponent},
          {"members", RoundingCost::example_members},
          {"exponent_at_members", printed.cost->at_example}};
}

Json model_json(const aggregators::Written& written, const PrintedModel& printed,
                const std::vector<std::string>& notes) {
  return {{"exact", written.goal.tolerance == Real() && !printed.rounded},
          {"rounded", printed.rounded},
          {"rounding", rounding_json(printed)},
          {"match_proved", !written.compared_up_to},
          {"compared_up_to", written.compared_up_to ? Json(*written.compared_up_to) : Json()},
          {"notes", notes},
          {"model", printed.text}};
}

/// `last_resort` serves where the engine knows of no flag that would help.
std::string refusal_text(const std::string& opening, const std::string& reason,
                         const std::vector<std::string>& options, const std::string& last_resort) {
  const bool has_counts = std::ranges::any_of(
      std::array{"n0", "n1", "both counts", " in n", " of n"},
      [&](const char* words) { return reason.find(words) != std::string::npos; });
  return fmt::format("{}:\n  {}.\n{}{}", opening, reason,
                     has_counts ? fmt::format("  {}\n", counts_legend) : "",
                     steps_text(options.empty() ? std::vector{last_resort} : options));
}

constexpr const char* other_aggregators =
    "Choose another aggregator: 'aggcheck classify --table' shows which of the usual ones have an "
    "encoding";

}  // namespace

std::string compilation_json(const aggregators::Compilation& compilation,
                             const PrintedModel& printed, const Style& style) {
  const aggregators::Draft& draft = compilation.draft;
  Json fields{{"compiled", true},
              {"hidden_atoms", aggregators::atoms_of(draft.hidden())},
              {"nodes", Json::array()},
              {"added_to_base", Json::array()}};
  for (const auto& [node, design, restated] : draft.nodes) {
    Json hidden = Json::array();
    for (const Predicate& predicate : design.encoding.hidden) {
      hidden.push_back(predicate.name);
    }
    fields["nodes"].push_back({{"child", node.predicate},
                               {"exact", design.tolerance == Real()},
                               {"hidden", hidden},
                               {"hidden_atoms", aggregators::atoms_of(design.encoding.hidden)}});
  }
  for (const Statement& bound : draft.bounds) {
    fields["added_to_base"].push_back(to_string(bound));
  }
  fields.update(model_json(*compilation.written, printed, compilation.notes));
  return json_line(fields, style);
}

std::string repair_json(const Repair& repair, const PrintedModel& printed, const Style& style) {
  constexpr std::array methods{"unchanged", "compensated", "synthesized", "pruned", "copied"};
  Json fields{{"repaired", true}, {"method", methods.at(static_cast<std::size_t>(repair.method))}};
  fields.update(model_json(*repair.written, printed, repair.notes));
  return json_line(fields, style);
}

std::string synthesis_json(const aggregators::Synthesis& synthesis, const PrintedModel& printed,
                           const Style& style) {
  const aggregators::Written& written = *synthesis.written;
  Json fields{{"synthesized", true},
              {"hidden", !synthesis.design.encoding.hidden.empty()},
              {"saturation", written.saturation ? Json(*written.saturation) : Json()}};
  fields.update(model_json(written, printed, synthesis.notes));
  return json_line(fields, style);
}

std::string export_json(const PrintedModel& printed, const aggregators::TranslationCheck& check,
                        const std::vector<std::string>& warnings, const Style& style) {
  const bool proved = check.same == Answer::yes;
  std::vector<std::string> notes = warnings;
  for (const Diagnostic& note : printed.notes) {
    notes.push_back(fmt::format("{}; {}", note.message, note.hint));
  }
  return json_line({{"rounded", printed.rounded},
                    {"rounding", rounding_json(printed)},
                    {"proved", proved},
                    {"compared_up_to", proved ? Json() : Json(check.compared_up_to.value_or(0))},
                    {"notes", notes},
                    {"model", printed.text}},
                   style);
}

std::string unproved_translation(const aggregators::TranslationCheck& check) {
  return fmt::format(
      "The formulas were rewritten by rules that hold at every size, but the result was compared "
      "with the model only up to {}.",
      counted(check.compared_up_to.value_or(0), "individual"));
}

std::string compilation_refusal(const aggregators::Compilation& compilation, const Style& style) {
  const bool complete = compilation.draft.complete();
  const aggregators::DraftNode& last = compilation.draft.nodes.back();
  const std::string& reason = complete ? compilation.reason : last.design.reason;
  if (style.json) {
    return json_line({{"compiled", false},
                      {"child", complete ? Json() : Json(last.node.predicate)},
                      {"reason", reason},
                      {"options", last.design.options}},
                     style);
  }
  const Span& span = last.node.span;
  const std::string opening =
      complete ? "undecided: no model was proved to meet the specification"
               : fmt::format("undecided: no encoding of {} was found ({}:{})",
                             aggregators::child_of(last.node), span.source->name, span.line());
  return refusal_text(opening, reason, last.design.options,
                      complete ? "Compile one node at a time, each with the last result as --base"
                               : other_aggregators);
}

std::string repair_refusal(const Repair& repair, const Style& style) {
  if (style.json) {
    return json_line({{"repaired", false}, {"reason", repair.reason}, {"options", repair.options}},
                     style);
  }
  // The reasons of a classification call the aggregator "it", which nothing here has named.
  const bool lacks_subject = repair.reason.starts_with("it ") || repair.reason.starts_with("its ");
  return refusal_text(
      repair.found == Answer::no ? "There is no repair with these flags"
                                 : "undecided: no repair was found",
      (lacks_subject ? "as for the child's aggregator, " : "") + repair.reason, repair.options,
      "Write the child as a specification, for which 'aggcheck compile' seeks a new model");
}

std::string synthesis_refusal(const aggregators::Design& design, const std::string& aggregator,
                              const aggregators::Wishes& wishes, const Style& style) {
  if (style.json) {
    Json fields{{"synthesized", false}};
    fields.update(classification_json(design.classification));
    fields.update({{"reason", design.reason}, {"options", design.options}});
    return json_line(fields, style);
  }
  const char* wanted = wishes.epsilon ? "encoding within epsilon" : "exact encoding";
  const std::string opening =
      design.found == Answer::no
          ? fmt::format("'{}' has no {} without hidden predicates", aggregator, wanted)
          : fmt::format("undecided: no encoding of '{}' was found", aggregator);
  return refusal_text(opening, design.reason, design.options, other_aggregators);
}

}  // namespace aggcheck::reports
