#include "reports/match_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/algebra/figure.hpp"
#include "formulas/numbers/ball.hpp"

#include "reports/phrases.hpp"
#include "reports/verdict_json.hpp"

namespace aggcheck::reports {
namespace {

/// Enough to tell the two probabilities apart, within reason.
int digits_for(const Mismatch& mismatch) {
  constexpr int fewest = 6;
  constexpr int most = 60;
  const auto rounded = [&](const std::optional<Real>& value, int digits) {
    return value ? decimal(substitute(*value, mismatch.parameters), digits) : std::nullopt;
  };
  for (int digits = fewest; digits <= most; digits += 3) {
    if (rounded(mismatch.model, digits) != rounded(mismatch.reference, digits)) {
      return digits == fewest ? digits : digits + 3;
    }
  }
  return fewest;
}

}  // namespace

Json mismatch_json(const Mismatch& mismatch, const PosedQuestion& posed) {
  const auto probability = [&](const std::optional<Real>& value) {
    return value ? Json{{"exact", to_string(*value)},
                        {"value", approximate_json(substitute(*value, mismatch.parameters))}}
                 : Json();
  };
  const bool specified = !posed.specification.empty();
  Json json{{"size", mismatch.size},
            {"proved_smallest", mismatch.smallest},
            {"sizes", Json::object()},
            {"inputs", assignment_json(mismatch.inputs)},
            {"children", assignment_json({.propositions = mismatch.children})["atoms"]},
            {specified ? "model" : "new", probability(mismatch.model)},
            {specified ? "specified" : "old", probability(mismatch.reference)}};
  for (const auto& [population, size] : mismatch.sizes) {
    json["sizes"][population] = size;
  }
  for (const auto& [name, value] : mismatch.parameters) {
    json["parameters"][name] = to_string(value);
  }
  return json;
}

std::string mismatch_text(const Mismatch& mismatch, const PosedQuestion& posed) {
  std::vector<std::string> settings;
  for (const auto& [name, value] : mismatch.parameters) {
    settings.push_back(fmt::format("{} = {}", name, to_string(Real(value))));
  }
  const int digits = digits_for(mismatch);
  const auto probability = [&](const std::optional<Real>& value) {
    return value ? weight_figure(*value, mismatch.parameters, digits).text()
                 : "undefined, since what is given is impossible";
  };
  const bool specified = !posed.specification.empty();
  const World& inputs = mismatch.inputs;
  const bool has_inputs = !inputs.propositions.empty() ||
                          std::ranges::any_of(inputs.type_counts, [](const TypeCount& type) {
                            return !type.properties.empty();
                          });
  return fmt::format(
      "\n{}, with {}{}:\n{}  the probability of {} is\n    {} {}\n    {} {}\n",
      mismatch.smallest ? "Smallest mismatch" : "A mismatch, not proved smallest",
      sizes_text({.sizes = mismatch.sizes}), settings.empty() ? "" : ", at " + list_text(settings),
      has_inputs ? "  given " + world_text(inputs) + "\n" : "",
      world_text({.propositions = mismatch.children}),
      specified ? "in the model:" : "in the new model:", probability(mismatch.model),
      specified ? "as specified:" : "in the old model:", probability(mismatch.reference));
}

std::string match_headline(const MatchOutcome& match, const PosedQuestion& posed,
                           const Style& style) {
  if (match.matches == Answer::undecided) {
    return fmt::format("{}: {}.\n", coloured(style, match.matches, "Match undecided"),
                       match.obstacle.reason);
  }
  std::vector<std::string> nodes;
  nodes.reserve(posed.specification.size());
  for (const SpecNode& node : posed.specification) {
    nodes.push_back(node.predicate);
  }
  const bool matches = match.matches == Answer::yes;
  return fmt::format("{}: the conditional distribution of {} is {}.\n",
                     coloured(style, match.matches, matches ? "Matches" : "Does not match"),
                     list_text(nodes),
                     matches ? "the specified one, at every size" : "not the specified one");
}

std::string match_gist(const MatchOutcome& match, const Style& style) {
  if (match.mismatch) {
    return fmt::format("{} its specification, with {}",
                       coloured(style, Answer::no, "does not match"),
                       sizes_text({.sizes = match.mismatch->sizes}));
  }
  return match.matches == Answer::yes
             ? coloured(style, Answer::yes, "matches") + " its specification"
             : fmt::format("{}: {}", coloured(style, Answer::undecided, "match undecided"),
                           match.obstacle.reason);
}

}  // namespace aggcheck::reports
