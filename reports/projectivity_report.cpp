#include "reports/projectivity_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/counting/marginals/query.hpp"
#include "reports/advice.hpp"
#include "reports/phrases.hpp"
#include "reports/readings.hpp"
#include "reports/verdict_json.hpp"
#include "reports/verdict_report.hpp"

namespace aggcheck::reports {
namespace {

std::vector<std::string> growing_populations(const PosedQuestion& posed) {
  if (!posed.question.population.empty()) {
    return {posed.question.population};
  }
  std::vector<std::string> names;
  for (const DomainId domain : open_populations(posed.problem.vocabulary)) {
    names.push_back(posed.problem.vocabulary.populations[domain].name);
  }
  return names;
}

std::string projective_text(const PosedQuestion& posed) {
  const std::vector<std::string> names = growing_populations(posed);
  if (names.empty()) {
    return "the model has no population that can grow.\n";
  }
  std::string text = fmt::format(
      "the model means the same at every size{}.\n\n"
      "Add a newcomer to '{}' and ignore every atom that mentions it: the other atoms keep\n"
      "their distribution. So no probability about given individuals depends on how many others "
      "there are.\n",
      posed.question.population.empty() ? "" : fmt::format(" of '{}'", names[0]),
      fmt::join(names, "' or '"));
  std::vector<std::string> parameters;
  for (const auto& [name, value] : posed.weights.example()) {
    parameters.push_back(name);
  }
  if (!parameters.empty()) {
    text += fmt::format("\nThis holds for all values of {} in range.\n", list_text(parameters));
  }
  return text;
}

/// Two worlds that the newcomer weighs differently.
std::string shifted_worlds_text(const Counterexample& found) {
  std::string text;
  for (const World& world : found.worlds) {
    text += fmt::format("  {}: factor {}\n", world_text(world), value_figure(found, world).text());
  }
  text +=
      "Summing out the newcomer's atoms multiplies each world by a factor. These two should be "
      "equal";
  const Real first = substitute(found.worlds.front().weight, found.parameters);
  const Real second = substitute(found.worlds.back().weight, found.parameters);
  if (decimal(first) == decimal(second)) {
    if (const std::optional<std::string> gap = decimal(second / first - 1, 3)) {
      return fmt::format("{}, but the second differs by a share of {}.\n", text, *gap);
    }
  }
  return text + ".\n";
}

std::string newcomer_blame_text(const Counterexample& found) {
  constexpr std::size_t most = 5;
  const std::vector<Span>& spans = found.formulas;
  std::string text = spans.empty() ? "" : "\nThe formulas involved:\n";
  for (std::size_t row = 0; row < std::min(spans.size(), most); ++row) {
    text += fmt::format("  {}: {}\n", place_text(spans[row]), excerpt(spans[row]));
  }
  return spans.size() > most ? fmt::format("{}  and {} more\n", text, spans.size() - most) : text;
}

std::string not_projective_text(const Findings& findings) {
  const Counterexample& found = findings.counterexample.value();
  std::vector<std::string> settings;
  for (const auto& [name, value] : found.parameters) {
    settings.push_back(fmt::format("{} = {}", name, to_string(Real(value))));
  }
  std::string text = fmt::format(
      "a newcomer to '{}' changes the distribution of the atoms that do not mention it.\n\n"
      "{}, with {} before the newcomer{}:\n",
      findings.posed.question.population,
      findings.verdict.outcome.smallest ? "Smallest counterexample"
                                        : "A counterexample, not proved smallest",
      sizes_text(found), settings.empty() ? "" : ", at " + list_text(settings));
  if (found.fault == Fault::side_effect) {
    text += shifted_worlds_text(found);
  } else {
    text += fmt::format("  {}\nThis world is possible {} the newcomer, but not {}.\n",
                        world_text(found.worlds.back()),
                        found.fault == Fault::impossible ? "without" : "with",
                        found.fault == Fault::impossible ? "with it" : "without it");
  }
  return text + newcomer_blame_text(found) +
         "\n'aggcheck marginal' with --query ATOM and --size 1..10 shows how far a probability "
         "moves with the size.\n";
}

std::vector<std::string> projectivity_notes(const Findings& findings) {
  std::vector<std::string> notes = readings_of(findings);
  const std::vector<std::string>& hidden = findings.posed.models[0].hidden;
  if (!hidden.empty() && findings.verdict.outcome.holds != Answer::yes) {
    notes.push_back(fmt::format("Compared although hidden: {}. The question is about all atoms.",
                                list_text(hidden)));
  }
  return notes;
}

}  // namespace

std::string projectivity_report(const Findings& findings, const Style& style) {
  const Outcome& outcome = findings.verdict.outcome;
  const std::vector<std::string> notes = projectivity_notes(findings);
  if (style.json) {
    Json json = verdict_json(findings);
    json.erase("order");
    const std::string& population = findings.posed.question.population;
    json["population"] = population.empty() ? Json() : Json(population);
    json["notes"] = notes;
    return json_line(json, style);
  }
  std::string word = verdict_word(findings.posed.question.kind, outcome.holds);
  std::ranges::replace(word, '-', ' ');
  std::string text = coloured(style, outcome.holds, word) + ": ";
  if (outcome.holds == Answer::undecided) {
    text += outcome.obstacle.reason + ".\n" + obstacle_text(outcome.obstacle, "counterexample");
  } else {
    text += outcome.holds == Answer::yes ? projective_text(findings.posed)
                                         : not_projective_text(findings);
  }
  if (!notes.empty()) {
    text += fmt::format("\n{}\n", fmt::join(notes, "\n"));
  }
  if (outcome.holds == Answer::undecided) {
    text += "\n" + steps_text(what_to_try(outcome.obstacle, findings.posed));
  }
  return text;
}

}  // namespace aggcheck::reports
