#include "reports/verdict_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/algebra/figure.hpp"
#include "formulas/writing/printer.hpp"
#include "reports/conditional_report.hpp"
#include "reports/harm_report.hpp"
#include "reports/match_report.hpp"
#include "reports/phrases.hpp"
#include "reports/readings.hpp"
#include "reports/verdict_json.hpp"

namespace aggcheck::reports {
namespace {

using Kind = Question::Kind;
using Lines = std::vector<std::string>;

/// A heading and its indented rows. Rows past one screen's share are counted, not shown.
std::string section(const std::string& heading, const Lines& rows, std::size_t most = 8) {
  constexpr std::size_t widest = 400;
  std::string text = "\n" + heading + "\n";
  const std::size_t shown = rows.size() > most ? most - 1 : rows.size();
  for (std::size_t row = 0; row < shown; ++row) {
    const bool fits = rows[row].size() <= widest;
    text += "  " + (fits ? rows[row] : rows[row].substr(0, rows[row].rfind(' ', widest)) + " ...") +
            "\n";
  }
  return shown == rows.size() ? text : text + fmt::format("  and {} more\n", rows.size() - shown);
}

std::string headline(const Findings& findings, const Style& style) {
  const bool is_tolerant = rests_on_tolerance(findings);
  const Answer holds = is_tolerant ? findings.tolerance->holds : findings.verdict.outcome.holds;
  std::string word =
      is_tolerant ? tolerance_word(findings) : verdict_word(findings.posed.question.kind, holds);
  std::ranges::replace(word, '-', ' ');
  return coloured(style, holds, word);
}

std::string saturation_text(const Saturation& saturation) {
  if (saturation.saturated == Answer::no) {
    return "It depends on its parents, and is not saturated.";
  }
  if (saturation.least == 0) {
    return "It does not depend on its parents (S = 0).";
  }
  if (saturation.least) {
    return fmt::format("It depends on its parents, and is saturated from S = {}.",
                       *saturation.least);
  }
  return "Its least saturation is undecided.";
}

std::string aggregator_text(const Aggregator& aggregator) {
  if (aggregator.saturation.least != 0 || aggregator.depends_on_size == Answer::undecided) {
    return saturation_text(aggregator.saturation) + "\n";
  }
  return aggregator.depends_on_size == Answer::yes
             ? "It depends on the size alone, not on its parents (S = 0).\n"
             : "It depends on nothing: neither on its parents nor on the size (S = 0).\n";
}

std::string size_factor_text(const SizeFactor& factor) {
  Lines rows;
  for (const auto& [sizes, form] : factor.pieces) {
    const std::string where =
        factor.pieces.size() == 1 ? "" : " for " + to_string(sizes, factor.names);
    rows.push_back(fmt::format("g(n) = {}{}", to_string(form, factor.names), where));
  }
  return section("Summing out leaves the same factor on all worlds of one size:", rows, 4);
}

std::string order_text(const Step& proof) {
  Lines groups;
  for (const std::vector<std::string>& group : summation_order(proof)) {
    groups.push_back(list_text(group));
  }
  const bool refuted = proof.rule == Step::Rule::reduce;
  if (groups.size() < (refuted ? 1 : 2)) {
    return "";
  }
  return section("Summed out with no side effect, in this order:", groups, 6);
}

/// Enough digits to tell the two weights apart, within reason.
int digits_to_differ(const Counterexample& counterexample) {
  constexpr int most = 60;
  const auto rounded = [&](const World& world, int digits) {
    return decimal(substitute(world.weight, counterexample.parameters), digits);
  };
  for (int digits = 6; digits <= most && counterexample.worlds.size() == 2; digits += 3) {
    if (rounded(counterexample.worlds[0], digits) != rounded(counterexample.worlds[1], digits)) {
      return digits;
    }
  }
  return 6;
}

std::string value_text(Kind kind, const Counterexample& found, const World& world, int digits) {
  const bool is_faulty = found.fault != Fault::side_effect && &world == &found.worlds.back();
  if (kind != Kind::dependence && is_faulty) {
    const char* side = found.fault == Fault::impossible ? "the old" : "the new";
    return fmt::format("possible in {} model only", kind == Kind::conditional ? "one" : side);
  }
  return fmt::format("{} {}", kind == Kind::dependence ? "weight" : "ratio",
                     weight_figure(world.weight, found.parameters, digits).text());
}

/// Two weights that are nearly equal are easier to tell apart by their ratio.
std::string closeness_text(const Counterexample& found, Kind kind, int digits) {
  if (found.fault != Fault::side_effect || found.worlds.size() != 2) {
    return "";
  }
  const auto weight = [&](const World& world) {
    return enclose(substitute(world.weight, found.parameters), 256 + 4L * digits);
  };
  const Ball ratio = weight(found.worlds[0]) / weight(found.worlds[1]);
  if (!is_near_one(ratio) || !(ratio - Ball(1)).decimal(3)) {
    return "";
  }
  return fmt::format("The first {} is {} times the second.\n",
                     kind == Kind::dependence ? "weight" : "ratio", ratio_text(ratio));
}

std::string counterexample_text(const Findings& findings) {
  const Counterexample& found = *findings.counterexample;
  const Kind kind = findings.posed.question.kind;
  const int digits = digits_to_differ(found);
  Lines rows;
  for (const World& world : found.worlds) {
    rows.push_back(
        fmt::format("{}: {}", world_text(world), value_text(kind, found, world, digits)));
  }
  if (kind == Kind::formulas) {
    rows = {world_text(found.worlds.back())};
  }
  Lines settings;
  for (const auto& [name, value] : found.parameters) {
    settings.push_back(fmt::format("{} = {}", name, to_string(Real(value))));
  }
  std::string text = section(
      fmt::format("{}, with {}{}:",
                  findings.verdict.outcome.smallest ? "Smallest counterexample"
                                                    : "A counterexample, not proved smallest",
                  sizes_text(found), settings.empty() ? "" : ", at " + list_text(settings)),
      rows);
  text += closeness_text(found, kind, digits);
  if (kind != Kind::dependence && found.fault == Fault::side_effect) {
    text += "The ratio of the two models' weights would have to be the same for both worlds.\n";
  }
  return text;
}

std::string blame_text(const Counterexample& found) {
  constexpr std::size_t most = 5;
  Lines rows(found.formulas.size());
  for (std::size_t row = 0; row < std::min(rows.size(), most); ++row) {
    rows[row] =
        fmt::format("{}: {}", place_text(found.formulas[row]), excerpt(found.formulas[row]));
  }
  const std::string summed =
      found.summed.empty() ? "" : ", with " + list_text(found.summed) + " summed out";
  return section(fmt::format("These formulas are to blame, and give those values{}:", summed), rows,
                 most);
}

std::string roundings_text(const Findings& findings) {
  Lines rows;
  for (const Rounding& rounding : findings.roundings) {
    rows.push_back(fmt::format("{}: {} is probably {}", place_text(rounding.written),
                               excerpt(rounding.written), to_string(rounding.exact)));
  }
  return section(fmt::format("Weights look rounded. With these exact ones the verdict is {}:",
                             verdict_word(findings.posed.question.kind, Answer::yes)),
                 rows, 6);
}

std::string obstacle_text(const Obstacle& obstacle, std::string_view sought) {
  std::string text;
  if (obstacle.span.source) {
    text += section("In the way:",
                    {fmt::format("{}: {}", place_text(obstacle.span), excerpt(obstacle.span))});
  }
  if (!obstacle.limit.empty()) {
    text += fmt::format("\nLimit reached: {}.\n", obstacle.limit);
  }
  if (obstacle.covered) {
    text += fmt::format("\nThere is no {} with up to {}. That proves nothing beyond.\n", sought,
                        counted(*obstacle.covered, "individual"));
  }
  return text;
}

std::string refutation_text(const Findings& findings) {
  std::string text = counterexample_text(findings);
  if (findings.counterexample->partial) {
    text += blame_text(*findings.counterexample);
  }
  text += harm_text(findings);
  text += conditionals_text(findings.conditionals);
  if (!findings.roundings.empty()) {
    text += roundings_text(findings);
  } else if (findings.posed.question.kind == Kind::dependence) {
    text +=
        "\n'aggcheck repair' keeps the conditional distribution and removes the side effect, "
        "where that is possible.\n";
  }
  return text;
}

std::string proof_text(const Findings& findings) {
  std::string text = conditionals_text(findings.conditionals);
  if (findings.verdict.aggregator) {
    text += aggregator_text(*findings.verdict.aggregator);
  }
  if (findings.size_factor && !findings.size_factor->pieces.empty()) {
    text += size_factor_text(*findings.size_factor);
  }
  Lines parameters;
  for (const auto& [name, value] : findings.posed.weights.example()) {
    parameters.push_back(name);
  }
  if (!parameters.empty()) {
    text += fmt::format("\nThis holds for all values of {} in range.\n", list_text(parameters));
  }
  return text;
}

std::string outcome_line(const Findings& findings, const Style& style) {
  const Outcome& outcome = findings.verdict.outcome;
  const std::string word = headline(findings, style);
  if (rests_on_tolerance(findings)) {
    return fmt::format("{}: {}", word, tolerance_sentence(findings));
  }
  if (findings.counterexample) {
    return fmt::format("{}, with {}", word, sizes_text(*findings.counterexample));
  }
  if (outcome.holds == Answer::no) {
    return fmt::format("{}, with {}", word,
                       sizes_text({.sizes = findings.verdict.match->mismatch->sizes}));
  }
  if (findings.vacuous) {
    return word + ", but only because no world is possible";
  }
  return outcome.holds == Answer::yes ? word : fmt::format("{}: {}", word, outcome.obstacle.reason);
}

bool covers_match(const Findings& findings) {
  return findings.tolerance && findings.tolerance->covers_match;
}

std::string match_text(const Findings& findings, const Style& style) {
  if (covers_match(findings)) {
    return fmt::format("{}: {}.\n", coloured(style, Answer::yes, "matches within tolerance"),
                       near_match_sentence(findings));
  }
  std::string text;
  const std::optional<MatchOutcome>& match = findings.verdict.match;
  if (!findings.posed.specification.empty()) {
    text += match_headline(*match, findings.posed, style);
    if (findings.tolerance && match->matches != Answer::yes) {
      text += near_match_sentence(findings) + ".\n";
    }
    text += match->matches == Answer::undecided ? obstacle_text(match->obstacle, "mismatch") : "";
  }
  return match && match->mismatch ? text + mismatch_text(*match->mismatch, findings.posed) : text;
}

std::string grounds_text(const Findings& findings) {
  const Outcome& outcome = findings.verdict.outcome;
  if (rests_on_tolerance(findings)) {
    return tolerance_text(findings) + conditionals_text(findings.conditionals);
  }
  if (outcome.holds == Answer::undecided) {
    return obstacle_text(outcome.obstacle, "counterexample") +
           conditionals_text(findings.conditionals);
  }
  if (outcome.holds == Answer::yes) {
    return order_text(*outcome.proof) + proof_text(findings) +
           (findings.tolerance ? tolerance_text(findings) : "");
  }
  return findings.counterexample ? order_text(*outcome.proof) + refutation_text(findings) : "";
}

}  // namespace

std::string verdict_report(const Findings& findings, const Style& style) {
  if (style.json) {
    return json_line(verdict_json(findings), style);
  }
  const std::string sentence = rests_on_tolerance(findings)
                                   ? tolerance_sentence(findings)
                                   : verdict_sentence(findings.posed, findings.verdict.outcome);
  std::string text = fmt::format("{}: {}.\n{}{}", headline(findings, style), sentence,
                                 match_text(findings, style), grounds_text(findings));
  const Lines readings = readings_of(findings);
  return readings.empty() ? text : fmt::format("{}\n{}\n", text, fmt::join(readings, "\n"));
}

std::string verdict_line(const Findings& findings, const Style& style) {
  const std::string line = outcome_line(findings, style);
  if (covers_match(findings)) {
    return fmt::format("{}; {} its specification within tolerance", line,
                       coloured(style, Answer::yes, "matches"));
  }
  return findings.posed.specification.empty()
             ? line
             : fmt::format("{}; {}", line, match_gist(*findings.verdict.match, style));
}

}  // namespace aggcheck::reports
