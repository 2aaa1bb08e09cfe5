#include "reports/batch_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include "reports/advice.hpp"
#include "reports/error_json.hpp"
#include "reports/phrases.hpp"
#include "reports/verdict_json.hpp"
#include "reports/verdict_report.hpp"

namespace aggcheck::reports {
namespace {

Json result_json(const BatchResult& result) {
  if (const auto* error = std::get_if<Diagnostic>(&result)) {
    return {{"error", error->message}, {"cause", error_json(*error)}};
  }
  const auto* findings = std::get_if<Findings>(&result);
  return findings != nullptr ? verdict_json(*findings)
                             : limit_json(std::get<BudgetExceeded>(result));
}

std::string result_text(const BatchResult& result, const Style& style) {
  if (const auto* error = std::get_if<Diagnostic>(&result)) {
    return error->message;
  }
  const auto* findings = std::get_if<Findings>(&result);
  return findings != nullptr ? verdict_line(*findings, style)
                             : std::get<BudgetExceeded>(result).what();
}

std::string mark_text(ExpectationReport::Mark mark, const Style& style) {
  switch (mark) {
    case ExpectationReport::Mark::passed:
      return coloured(style, Answer::yes, "ok       ");
    case ExpectationReport::Mark::failed:
      return coloured(style, Answer::no, "FAILED   ");
    case ExpectationReport::Mark::error:
      return coloured(style, Answer::no, "ERROR    ");
    case ExpectationReport::Mark::undecided:
      break;
  }
  return coloured(style, Answer::undecided, "UNDECIDED");
}

}  // namespace

std::string file_report(const std::string& path, const BatchResult& result, const Style& style) {
  if (style.json) {
    if (const auto* error = std::get_if<Diagnostic>(&result)) {
      return json_line(file_error_json(path, *error), style);
    }
    Json fields{{"file", path}};
    fields.update(result_json(result));
    return json_line(fields, style);
  }
  constexpr std::array labels{"", "error: ", "undecided: "};
  const auto* findings = std::get_if<Findings>(&result);
  const bool is_open = findings != nullptr ? overall_answer(*findings) == Answer::undecided
                                           : std::holds_alternative<BudgetExceeded>(result);
  return fmt::format("{}: {}{}{}\n", path, labels.at(result.index()), result_text(result, style),
                     is_open ? "; check this file alone to see what to try" : "");
}

ExpectationReport::ExpectationReport() : results_(std::make_unique<Json>(Json::array())) {}

ExpectationReport::~ExpectationReport() = default;

std::string ExpectationReport::add(const Expectation& entry, const BatchResult& result, Mark mark,
                                   const Style& style) {
  ++tally_.at(static_cast<std::size_t>(mark));
  const std::string expected =
      verdict_word(entry.question.kind, entry.holds ? Answer::yes : Answer::no);
  if (style.json) {
    results_->push_back(result_json(result));
    results_->back().update({{"title", entry.title},
                             {"line", entry.span.line()},
                             {"expected", expected},
                             {"passed", mark == Mark::passed}});
    return "";
  }
  const std::string miss =
      mark == Mark::passed ? "" : fmt::format("; {} expects {}", place_text(entry.span), expected);
  return fmt::format("{} {} ({}{})\n", mark_text(mark, style), entry.title, result_text(result, {}),
                     miss);
}

std::string ExpectationReport::summary(const Style& style) const {
  const auto [passed, failed, errors, undecided] = tally_;
  if (style.json) {
    return json_line({{"passed", passed},
                      {"failed", failed},
                      {"errors", errors},
                      {"undecided", undecided},
                      {"results", *results_}},
                     style);
  }
  const std::string advice =
      "\n" + steps_text({"Give an undecided entry to 'aggcheck check' or 'aggcheck equiv', whose "
                         "report says what is in the way"});
  return fmt::format("\n{} passed, {} failed, {} undecided, {}\n{}", passed, failed, undecided,
                     counted(errors, "error"), undecided > 0 ? advice : "");
}

}  // namespace aggcheck::reports
