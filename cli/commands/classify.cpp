#include <fmt/format.h>

#include <ostream>

#include "cli/aggregators.hpp"
#include "cli/reports/classification.hpp"
#include "formulas/aggregators/reader.hpp"

namespace aggcheck::cli {
namespace {

using aggregators::Classification;
using aggregators::Level;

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
  const auto line = [](const auto&... cells) {
    return fmt::format("{:<22}{:<24}{:<16}{:<13}{:<13}{}\n", cells...);
  };
  std::string text =
      line("Aggregator", "Expression", "No quantifiers", "Quantifiers", "Hidden", "S");
  Json rows = Json::array();
  for (const auto& [name, expression] : table_rows) {
    Budget budget = invocation.budget();
    const Classification found = classify(aggregators::read_aggregator({name, expression}), budget);
    const std::optional<std::uint64_t>& least = found.saturation.least;
    text += line(name, expression, to_string(found.without_quantifiers.level),
                 to_string(found.with_quantifiers.level), to_string(found.with_hidden.level),
                 least ? std::to_string(*least) : "-");
    rows.push_back({{"name", name}, {"aggregator", expression}});
    rows.back().update(classification_json(found));
  }
  if (invocation.json()) {
    print_json(invocation.console, {{"rows", rows}});
  } else {
    invocation.console.out << text;
  }
  return Status::yes;
}

std::string next_step(const Classification& found, const std::string& text) {
  const auto command = [&](const char* flags) {
    return fmt::format("  aggcheck synthesize '{}'{}\n", text, flags);
  };
  const bool exact = found.with_quantifiers.level == Level::exact;
  std::string commands = exact ? command("") : "";
  if (found.mechanism) {
    commands += command(" --allow-hidden");
  }
  if (!exact && found.convergence.converges == Answer::yes) {
    commands += command(" --epsilon 0.01");
  }
  return commands.empty() ? "" : "\nFor an encoding:\n" + commands;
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
  const Classification found = classify(given.tree, budget);
  if (invocation.json()) {
    Json fields{{"aggregator", given.text}};
    fields.update(classification_json(found));
    fields["range_proved"] = given.in_range;
    print_json(invocation.console, fields);
  } else {
    invocation.console.out << classification_headline(found, "'" + given.text + "'") << '\n'
                           << classification_details(found) << next_step(found, given.text);
  }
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
