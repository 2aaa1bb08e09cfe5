#include <fmt/format.h>

#include <ostream>

#include "cli/questions.hpp"
#include "cli/reports/classification.hpp"
#include "cli/reports/phrases.hpp"
#include "engine/aggregators/regression/regression.hpp"
#include "engine/algebra/notation.hpp"

namespace aggcheck::cli {
namespace {

using aggregators::Exception;
using aggregators::Regression;

constexpr std::size_t most_shown = 8;

std::string in_counts(const Polynomial& polynomial) {
  return to_string(polynomial, count_names());
}

std::string place_of(const Exception& exception) {
  return to_string(Box{exception.cell[0], exception.cell[1]}, {"n0", "n1"});
}

Json regression_json(const Regression& regression) {
  Json exceptions = Json::array();
  for (const Exception& exception : regression.exceptions) {
    exceptions.push_back(
        {{"where", place_of(exception)}, {"polynomial", in_counts(exception.log_odds)}});
  }
  return {{"threshold", regression.threshold},
          {"polynomial", in_counts(regression.polynomial)},
          {"exceptions", exceptions}};
}

std::string regression_text(const Regression& regression) {
  const std::vector<Exception>& exceptions = regression.exceptions;
  std::string text = fmt::format(
      "P(B=1) = sigmoid({}) {},\nwhere n1 individuals have {} and n0 do not.\n",
      in_counts(regression.polynomial),
      exceptions.empty() ? "at all counts" : fmt::format("once n0, n1 >= {}", regression.threshold),
      regression.parent);
  if (!exceptions.empty()) {
    text += "\nOn the edges the log-odds differ:\n";
  }
  for (std::size_t place = 0; place < std::min(exceptions.size(), most_shown); ++place) {
    text += fmt::format("  {:<32} {}\n", place_of(exceptions[place]),
                        in_counts(exceptions[place].log_odds));
  }
  if (exceptions.size() > most_shown) {
    text += fmt::format("  and {} more, which --json lists\n", exceptions.size() - most_shown);
  }
  return text;
}

Status run_rlr(const Invocation& invocation) {
  const Source source = load(invocation, invocation.operands[0]);
  const PosedQuestion posed =
      pose_with_notes(invocation, question_about(invocation, source, Question::Kind::model));
  Budget budget = invocation.budget();
  const Regression regression = aggregators::regression_of(posed, budget);
  const aggregators::Classification found = aggregators::classify(regression.odds, budget);
  if (invocation.json()) {
    Json fields = regression_json(regression);
    fields.update(classification_json(found));
    print_json(invocation.console, fields);
  } else {
    invocation.console.out << regression_text(regression) << '\n'
                           << classification_headline(found, "In an MLN, this regression") << '\n'
                           << classification_details(found);
  }
  return Status::yes;
}

}  // namespace

Command rlr_command() {
  return {.name = "rlr",
          .summary = "Read weighted formulas as relational logistic regression, and classify it",
          .operands = "FILE",
          .flags = reading_flags(),
          .example = "rlr examples/regression.mln",
          .run = run_rlr};
}

}  // namespace aggcheck::cli
