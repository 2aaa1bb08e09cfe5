#include "reports/classification_report.hpp"

#include <nlohmann/json.hpp>

#include <fmt/format.h>

#include <sstream>

#include "reports/advice.hpp"
#include "reports/phrases.hpp"

namespace aggcheck::reports {
namespace {

using aggregators::Classification;
using aggregators::Exception;
using aggregators::Finding;
using aggregators::Level;
using aggregators::Regression;

/// A label, an answer and a reason that is wrapped in its own column.
std::string row(const std::string& label, const std::string& answer, const std::string& reason) {
  constexpr std::size_t width = 100;
  std::string line = fmt::format("  {:<21}{:<12}", label, answer);
  const std::size_t indent = line.size();
  std::string text;
  std::istringstream words(reason);
  for (std::string word; words >> word; line += " " + word) {
    if (line.size() > indent && line.size() + word.size() >= width) {
      text += line + "\n";
      line.assign(indent, ' ');
    }
  }
  return text + line + "\n";
}

std::string row(const std::string& label, const Finding& finding) {
  return row(label, to_string(finding.level), finding.reason);
}

std::string saturation_row(const Saturation& saturation) {
  const std::string label = "saturation";
  if (saturation.least == 0U) {
    return row(label, "0", "it is a function of n alone");
  }
  if (saturation.least) {
    return row(
        label, std::to_string(*saturation.least),
        fmt::format("it is saturated: once n0, n1 >= {} it depends on n alone", *saturation.least));
  }
  return saturation.saturated == Answer::no
             ? row(label, "none",
                   "it is not saturated: it depends on more than n, however large both counts are")
             : row(label, "unknown",
                   "it was not settled from which counts on it depends on n alone");
}

Json trend_json(const aggregators::Trend& trend) {
  return {{"counts", aggregators::describe(trend.path)},
          {"limit", approximate_json(trend.limit)},
          {"exact", to_string(trend.limit)}};
}

bool needs_order(const Classification& found) {
  return found.with_order.level == Level::exact && found.with_hidden.level != Level::exact;
}

std::string classification_headline(const Classification& found, const std::string& subject) {
  const char* by_order = needs_order(found) ? " With a hidden order it is exact." : "";
  const std::string but = found.mechanism ? " With a hidden predicate it is exact." : by_order;
  switch (found.with_quantifiers.level) {
    case Level::exact:
      return fmt::format("{} can be represented exactly{}.\n", subject,
                         found.without_quantifiers.level == Level::exact
                             ? ", even without quantifiers"
                             : ", with quantifiers");
    case Level::approximate:
      return fmt::format("{} can be approximated as closely as you like.{}\n", subject, but);
    case Level::no:
      return fmt::format("{} cannot be represented or approximated without hidden predicates.{}\n",
                         subject, but);
    case Level::unknown:
      break;
  }
  return fmt::format("{} could not be classified in full.{}\n", subject, but);
}

constexpr const char* kinds_legend =
    "Size weights depend on n. Hidden predicates are extra ones that are summed out; a hidden "
    "order is one\nthat ranks the individuals.\n";

std::string classification_details(const Classification& found) {
  return fmt::format("{}\nHow well each kind of formulas can encode it with no side effect:\n",
                     counts_legend) +
         row("without quantifiers", found.without_quantifiers) +
         row("with quantifiers", found.with_quantifiers) +
         row("size weights", found.with_size_weights) +
         row("hidden predicates", found.with_hidden) + row("a hidden order", found.with_order) +
         saturation_row(found.saturation) + kinds_legend;
}

std::string next_step(const Classification& found, const std::string& text) {
  const auto command = [&](const char* flags) {
    return fmt::format("  aggcheck synthesize {}{}\n", shell_word(text), flags);
  };
  const bool exact = found.with_quantifiers.level == Level::exact;
  std::string commands = exact ? command("") : "";
  if (!exact && found.with_size_weights.level == Level::exact) {
    commands += command(" --allow-size-weights");
  }
  if (found.mechanism) {
    commands += command(" --allow-hidden");
  }
  if (needs_order(found)) {
    commands += command(" --allow-order");
  }
  if (!exact && found.convergence.converges == Answer::yes) {
    commands += command(" --epsilon 0.01");
  }
  if (commands.empty()) {
    return "\n" +
           steps_text({"Write it with the usual aggregators, which 'aggcheck classify --table' "
                       "lists, or choose one of them"});
  }
  return "\nFor an encoding:\n" + commands;
}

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
    text += "\nWhere a count is smaller, the argument of the sigmoid is another:\n";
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

}  // namespace

Json classification_json(const Classification& found) {
  const Saturation& saturation = found.saturation;
  const bool settled = saturation.saturated != Answer::undecided;
  Json fields{{"without_quantifiers", to_string(found.without_quantifiers.level)},
              {"with_quantifiers", to_string(found.with_quantifiers.level)},
              {"with_hidden", to_string(found.with_hidden.level)},
              {"with_order", to_string(found.with_order.level)},
              {"with_size_weights", to_string(found.with_size_weights.level)},
              {"saturation", saturation.least ? Json(*saturation.least) : Json()},
              {"saturated", settled ? Json(saturation.saturated == Answer::yes) : Json()},
              {"reason", found.with_quantifiers.reason},
              {"reason_without_quantifiers", found.without_quantifiers.reason},
              {"reason_with_size_weights", found.with_size_weights.reason},
              {"reason_with_hidden", found.with_hidden.reason},
              {"reason_with_order", found.with_order.reason}};
  if (const auto& divergence = found.convergence.divergence) {
    fields["witness"] = {
        {"sequences", Json::array({trend_json(divergence->low), trend_json(divergence->high)})},
        {"least_error", approximate_json(divergence->error())}};
  }
  return fields;
}

std::string classification_report(const Classification& found, const std::string& text,
                                  bool in_range, const Style& style) {
  if (!style.json) {
    return classification_headline(found, "'" + text + "'") + '\n' + classification_details(found) +
           next_step(found, text);
  }
  Json fields{{"aggregator", text}};
  fields.update(classification_json(found));
  fields["range_proved"] = in_range;
  return json_line(fields, style);
}

std::string classification_table(const std::vector<NamedClassification>& rows, const Style& style) {
  constexpr auto layout = "{:<22}{:<24}{:<16}{:<13}{:<14}{:<13}{:<7}{}\n";
  std::string text = fmt::format(layout, "Aggregator", "Expression", "No quantifiers",
                                 "Quantifiers", "Size weights", "Hidden", "Order", "S");
  Json objects = Json::array();
  for (const auto& [name, expression, found] : rows) {
    const std::optional<std::uint64_t>& least = found.saturation.least;
    text +=
        fmt::format(layout, name, expression, to_string(found.without_quantifiers.level),
                    to_string(found.with_quantifiers.level),
                    to_string(found.with_size_weights.level), to_string(found.with_hidden.level),
                    to_string(found.with_order.level), least ? std::to_string(*least) : "-");
    objects.push_back({{"name", name}, {"aggregator", expression}});
    objects.back().update(classification_json(found));
  }
  if (style.json) {
    return json_line({{"rows", objects}}, style);
  }
  return fmt::format(
      "{}\n{}\nEach column says how well one kind of formulas can encode it with no side "
      "effect.\n{}"
      "S is the saturation: once n0, n1 >= S, the aggregator depends on n alone.\n",
      text, counts_legend, kinds_legend);
}

std::string regression_report(const Regression& regression, const Classification& found,
                              const Style& style) {
  if (!style.json) {
    return regression_text(regression) + '\n' +
           classification_headline(found, "In an MLN, this regression") + '\n' +
           classification_details(found);
  }
  Json fields = regression_json(regression);
  fields.update(classification_json(found));
  return json_line(fields, style);
}

}  // namespace aggcheck::reports
