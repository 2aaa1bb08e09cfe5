
#include <ostream>

#include "cli/aggregators.hpp"
#include "formulas/aggregators/reader.hpp"
#include "reports/classification_report.hpp"

namespace aggcheck::cli {
namespace {

/// The rows of Table 1 of Buchman and Poole, with a typical value for each parameter.
const std::vector<std::pair<std::string, std::string>> table_rows = {
    {"AND", "and"},
    {"OR", "or"},
    {"at least t", "at-least(3)"},
    {"XOR", "xor"},
    {"at least a fraction", "at-least-fraction(0.3)"},
    {"majority", "majority"},
    {"noisy AND", "noisy-and(0.3)"},
    {"noisy OR", "noisy-or(0.3)"},
    {"average", "average"},
    {"logistic, w0 w1 >= 0", "logistic(-1,1,2)"},
    {"logistic, w0 w1 < 0", "logistic(-1,-1,2)"},
    {"RLR, with a limit", "sigmoid(n0*n1 - 1)"},
    {"RLR, without one", "sigmoid(n1^2 - n0)"},
};

Status print_table(const Invocation& invocation) {
  std::vector<reports::NamedClassification> rows;
  rows.reserve(table_rows.size());
  for (const auto& [name, expression] : table_rows) {
    Budget budget = invocation.budget();
    rows.push_back(
        {name, expression, classify(aggregators::read_aggregator({name, expression}), budget)});
  }
  invocation.console.out << reports::classification_table(rows, invocation.style());
  return Status::yes;
}

Status run_classify(const Invocation& invocation) {
  if (invocation.has("--table") != invocation.operands.empty()) {
    throw InputError({.message = "classify takes either one aggregator or --table",
                      .hint = "try: aggcheck classify 'noisy-or(0.3)'"});
  }
  if (invocation.has("--table")) {
    return print_table(invocation);
  }
  Budget budget = invocation.budget();
  const GivenAggregator given = given_aggregator(invocation, budget);
  const aggregators::Classification found = classify(given.tree, budget);
  invocation.console.out << reports::classification_report(found, given.text, given.in_range,
                                                           invocation.style());
  return Status::yes;
}

}  // namespace

Command classify_command() {
  return {.name = "classify",
          .summary = "Say whether an aggregator can be represented without a side effect",
          .operands = "AGGREGATOR",
          .fewest = 0,
          .flags = {{"--table", "", "Classify the usual aggregators instead"}},
          .example = "classify '1 - 0.3^n1'",
          .run = run_classify};
}

}  // namespace aggcheck::cli
