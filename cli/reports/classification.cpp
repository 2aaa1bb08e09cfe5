#include "cli/reports/classification.hpp"

#include <fmt/format.h>

#include <sstream>

namespace aggcheck::cli {
namespace {

using aggregators::Classification;
using aggregators::Finding;
using aggregators::Level;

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
    return row(label, std::to_string(*saturation.least),
               fmt::format("once n0, n1 >= {} it depends on n alone", *saturation.least));
  }
  return saturation.saturated == Answer::no
             ? row(label, "none", "the split of n matters however large both counts are")
             : row(label, "unknown", "the least S could not be settled");
}

Json trend_json(const aggregators::Trend& trend) {
  return {{"counts", aggregators::describe(trend.path)},
          {"limit", approximate_json(trend.limit)},
          {"exact", to_string(trend.limit)}};
}

}  // namespace

Json classification_json(const Classification& found) {
  const Saturation& saturation = found.saturation;
  const bool settled = saturation.saturated != Answer::undecided;
  Json fields{{"without_quantifiers", to_string(found.without_quantifiers.level)},
              {"with_quantifiers", to_string(found.with_quantifiers.level)},
              {"with_hidden", to_string(found.with_hidden.level)},
              {"saturation", saturation.least ? Json(*saturation.least) : Json()},
              {"saturated", settled ? Json(saturation.saturated == Answer::yes) : Json()},
              {"reason", found.with_quantifiers.reason},
              {"reason_without_quantifiers", found.without_quantifiers.reason},
              {"reason_with_hidden", found.with_hidden.reason}};
  if (const auto& divergence = found.convergence.divergence) {
    fields["witness"] = {
        {"sequences", Json::array({trend_json(divergence->low), trend_json(divergence->high)})},
        {"least_error", approximate_json(divergence->error())}};
  }
  return fields;
}

std::string classification_headline(const Classification& found, const std::string& subject) {
  const std::string but = found.mechanism ? " With a hidden predicate it is exact." : "";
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

std::string classification_details(const Classification& found) {
  return row("without quantifiers", found.without_quantifiers) +
         row("with quantifiers", found.with_quantifiers) +
         row("hidden predicates", found.with_hidden) + saturation_row(found.saturation);
}

}  // namespace aggcheck::cli
