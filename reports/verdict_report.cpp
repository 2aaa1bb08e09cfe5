#include "reports/verdict_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "formulas/writing/printer.hpp"
#include "reports/advice.hpp"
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

/// What the report opens with, and the answer that colours it.
std::pair<Headline, Answer> opening_of(const Findings& findings) {
  const Outcome& outcome = findings.verdict.outcome;
  if (!rests_on_tolerance(findings)) {
    return {headline_of(findings.posed, outcome), outcome.holds};
  }
  const Answer holds = findings.tolerance->holds;
  std::string word = holds == Answer::no ? "Side effect" : tolerance_word(findings);
  std::ranges::replace(word, '-', ' ');
  return {{.label = word, .fact = tolerance_sentence(findings)}, holds};
}

std::string saturation_text(const Saturation& saturation) {
  if (saturation.saturated == Answer::no) {
    return "It is not saturated: the parents' values matter, however many are true and false.";
  }
  if (saturation.least == 0) {
    return "It does not depend on its parents.";
  }
  if (saturation.least) {
    return fmt::format(
        "It is saturated from S = {0}: with {0} true and {0} false among its parents, the values "
        "of the others do not matter.",
        *saturation.least);
  }
  return "It was not settled whether the parents' values matter when many are true and false.";
}

std::string aggregator_text(const Aggregator& aggregator) {
  if (aggregator.saturation.least != 0 || aggregator.depends_on_size == Answer::undecided) {
    return fmt::format("  {}\n", saturation_text(aggregator.saturation));
  }
  return aggregator.depends_on_size == Answer::yes
             ? "  It depends on the size alone, not on its parents.\n"
             : "  It depends on nothing: neither on its parents nor on the size.\n";
}

std::string size_factor_text(const SizeFactor& factor, const PosedQuestion& posed) {
  Lines rows;
  for (const auto& [sizes, form] : factor.pieces) {
    const std::string where =
        factor.pieces.size() == 1 ? "" : " for " + to_string(sizes, factor.names);
    rows.push_back(fmt::format("g(n) = {}{}", to_string(form, factor.names), where));
  }
  return section(fmt::format("Summing out {} multiplies all worlds of one size n by the same "
                             "factor g, so no probability changes:",
                             added_text(posed)),
                 rows, 4);
}

std::string order_text(const Step& proof) {
  constexpr std::size_t most = 6;
  Lines groups;
  for (const std::vector<std::string>& group : summation_order(proof)) {
    groups.push_back(list_text(group));
  }
  if (groups.size() > most) {
    const std::size_t left_out = groups.size() - most + 1;
    groups.resize(most - 1);
    groups.push_back(fmt::format("{} more", left_out));
  }
  return groups.size() < 2
             ? ""
             : fmt::format("\nThe proof sums out {}.\n", fmt::join(groups, ", then "));
}

/// The added predicates that a refutation sums out before it comes to the fault.
std::string blameless_text(const Step& refutation) {
  Lines names;
  for (const std::vector<std::string>& group : summation_order(refutation)) {
    names.insert(names.end(), group.begin(), group.end());
  }
  return refutation.rule != Step::Rule::reduce || names.empty()
             ? ""
             : fmt::format("The fault is not in {}.\n", list_text(names));
}

std::string value_text(Kind kind, const Counterexample& found, const World& world, int digits) {
  const bool is_faulty = found.fault != Fault::side_effect && &world == &found.worlds.back();
  if (kind != Kind::dependence && is_faulty) {
    const char* side = found.fault == Fault::impossible ? "the old" : "the new";
    return fmt::format("possible in {} model only", kind == Kind::conditional ? "one" : side);
  }
  return fmt::format("{} {}", kind == Kind::dependence ? "factor" : "ratio",
                     value_figure(found, world, digits).text());
}

/// Two values that are nearly equal are easier to tell apart by their ratio.
std::string closeness_clause(const Counterexample& found, int digits) {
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
  return fmt::format(", but the first is {} times the second", ratio_text(ratio));
}

/// What the values beside the worlds are, and what is wrong with them.
std::string values_meaning(const Findings& findings, int digits) {
  const Counterexample& found = *findings.counterexample;
  const bool shifts = found.fault == Fault::side_effect;
  const std::string unequal =
      fmt::format("These two should be equal{}.\n", closeness_clause(found, digits));
  if (findings.posed.question.kind != Kind::dependence) {
    const bool has_ratio =
        findings.posed.question.kind != Kind::formulas && found.worlds.size() > 1;
    return has_ratio ? "A ratio is a world's unnormalized probability in the new model over that "
                       "in the old." +
                           (shifts ? " " + unequal : "\n")
                     : "";
  }
  return fmt::format(
      "Summing out {} multiplies each world by a factor. {}",
      found.partial && !found.summed.empty() ? list_text(found.summed) : added_text(findings.posed),
      shifts ? unequal : "It should never be 0.\n");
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
  const std::string text = section(
      fmt::format("{}, with {}{}:",
                  findings.verdict.outcome.smallest ? "Smallest counterexample"
                                                    : "A counterexample, not proved smallest",
                  sizes_text(found), settings.empty() ? "" : ", at " + list_text(settings)),
      rows);
  return text + values_meaning(findings, digits);
}

std::string blame_text(const Counterexample& found) {
  constexpr std::size_t most = 5;
  Lines rows(found.formulas.size());
  for (std::size_t row = 0; row < std::min(rows.size(), most); ++row) {
    rows[row] =
        fmt::format("{}: {}", place_text(found.formulas[row]), excerpt(found.formulas[row]));
  }
  return section("These formulas are to blame, and alone give those values:", rows, most);
}

std::string roundings_text(const Findings& findings) {
  Lines rows;
  for (const Rounding& rounding : findings.roundings) {
    rows.push_back(fmt::format("{}: {} is probably {}", place_text(rounding.written),
                               excerpt(rounding.written), to_string(rounding.exact)));
  }
  return section(
      fmt::format("Weights look rounded. With these exact ones {}:",
                  findings.posed.question.kind == Kind::dependence ? "there is no side effect"
                                                                   : "the models are equivalent"),
      rows, 6);
}

std::string refutation_text(const Findings& findings) {
  std::string text = counterexample_text(findings);
  // So long a list is mostly of sound formulas, and the harm then names the row at fault.
  constexpr std::size_t most_to_blame = 20;
  const Counterexample& found = *findings.counterexample;
  if (found.partial && (found.formulas.size() <= most_to_blame || !findings.harm.culprit)) {
    text += blame_text(found);
  }
  text += blameless_text(*findings.verdict.outcome.proof);
  const std::string harm = harm_text(findings);
  text += harm;
  if (!findings.roundings.empty()) {
    // How little the rounding matters, and how to undo it, are one paragraph.
    text += roundings_text(findings).substr(harm.empty() ? 0 : 1);
  }
  return text + conditionals_text(findings.conditionals);
}

std::string proof_text(const Findings& findings) {
  std::string text = conditionals_text(findings.conditionals);
  if (findings.verdict.aggregator) {
    text += aggregator_text(*findings.verdict.aggregator);
  }
  if (findings.size_factor && !findings.size_factor->pieces.empty()) {
    text += size_factor_text(*findings.size_factor, findings.posed);
  }
  text += order_text(*findings.verdict.outcome.proof);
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
  const auto [headline, holds] = opening_of(findings);
  std::string word = headline.label;
  word[0] = static_cast<char>(std::tolower(word[0]));
  if (rests_on_tolerance(findings)) {
    return fmt::format("{}: {}", coloured(style, holds, word), headline.fact);
  }
  if (findings.posed.question.kind == Kind::dependence && holds != Answer::undecided) {
    word += holds == Answer::yes ? ", so dependent" : ", so not dependent";
  }
  word = coloured(style, holds, word);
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
    return fmt::format("{}: {}.\n", coloured(style, Answer::yes, "Matches within tolerance"),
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
    // What is in the way of the verdict is in the way of a description too, and is said once.
    std::vector<describing::Conditional> described = findings.conditionals;
    std::erase_if(described,
                  [](const describing::Conditional& child) { return child.cases.empty(); });
    return obstacle_text(outcome.obstacle, "counterexample") + conditionals_text(described);
  }
  if (outcome.holds == Answer::yes) {
    return proof_text(findings) + (findings.tolerance ? tolerance_text(findings) : "");
  }
  return findings.counterexample ? refutation_text(findings) : "";
}

/// What to try, if the verdict or the match is left open. A tolerance gives its own advice.
std::string open_questions_advice(const Findings& findings) {
  const Verdict& verdict = findings.verdict;
  if (findings.tolerance || overall_answer(verdict) != Answer::undecided) {
    return "";
  }
  const bool is_open = verdict.outcome.holds == Answer::undecided;
  const bool is_specified = !is_open && !findings.posed.specification.empty();
  const Obstacle& obstacle = is_open ? verdict.outcome.obstacle : verdict.match->obstacle;
  return "\n" + steps_text(is_specified ? what_to_try_for_match(obstacle)
                                        : what_to_try(obstacle, findings.posed));
}

}  // namespace

std::string obstacle_text(const Obstacle& obstacle, std::string_view sought) {
  std::string text;
  if (obstacle.span.source) {
    text += section("The formula in the way:",
                    {fmt::format("{}: {}", place_text(obstacle.span), excerpt(obstacle.span))});
  }
  if (!obstacle.limit.empty()) {
    text += fmt::format("\nThe work was given up at the limit '{}'.\n", obstacle.limit);
  }
  if (obstacle.covered) {
    text += fmt::format("\nThere is no {} with up to {}. That proves nothing about larger sizes.\n",
                        sought, counted(*obstacle.covered, "individual"));
  }
  return text;
}

std::string verdict_report(const Findings& findings, const Style& style) {
  if (style.json) {
    return json_line(verdict_json(findings), style);
  }
  const auto [headline, holds] = opening_of(findings);
  std::string text =
      fmt::format("{}: {}.\n", coloured(style, holds, headline.label), headline.fact);
  if (!headline.meaning.empty()) {
    text += headline.meaning + "\n";
  }
  text += match_text(findings, style) + grounds_text(findings);
  if (const Lines readings = readings_of(findings); !readings.empty()) {
    text += fmt::format("\n{}\n", fmt::join(readings, "\n"));
  }
  return text + open_questions_advice(findings);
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
