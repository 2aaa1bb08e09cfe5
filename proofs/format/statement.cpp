#include "proofs/format/statement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/reading/unweighted.hpp"
#include "formulas/syntax/constants.hpp"

namespace aggcheck::proofs {
namespace {

using Words = std::vector<std::string>;

std::string listed(const Words& words) {
  return fmt::format("{}", fmt::join(words, ", "));
}

/// A name with a line break in it could otherwise pose as a line of the report.
std::string on_one_line(std::string text) {
  const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7f; };
  std::ranges::replace_if(text, is_control, '?');
  return text;
}

Words settings_of(const Question& question) {
  Words settings;
  for (const auto& [name, value] : question.settings) {
    settings.push_back(fmt::format("{}={}", name, value));
  }
  return settings;
}

std::string headline_of(const Claim& claim, const Question& question, Answer has_world) {
  std::string text = claim.verdict;
  if (!question.population.empty()) {
    text += " as " + question.population + " grows";
  }
  if (!question.settings.empty()) {
    text += " at " + listed(settings_of(question));
  }
  if (claim.saturation) {
    const std::optional<std::uint64_t> least = *claim.saturation;
    text += least ? fmt::format(", least saturation {}", *least) : ", not saturated";
  }
  if (claim.matches_spec) {
    text += claim.matches_spec == "yes" ? ", matches its specification"
                                        : ", does not match its specification";
  }
  return has_world == Answer::no ? text + ", but the claim is empty" : text;
}

/// The flags that the claim depends on, as aggcheck takes them.
std::string flags_of(const Question& question) {
  std::string flags = question.split ? " --split" : "";
  const auto add = [&](std::string_view flag, const Words& values) {
    flags += values.empty() ? "" : fmt::format(" {} {}", flag, fmt::join(values, ","));
  };
  add("--child", question.children);
  add("--hidden", question.hidden);
  add("--fixed", question.fixed);
  add("--set", settings_of(question));
  const Reading reading = reading_of(question.source);
  if (!reading.dialect.empty()) {
    add("--dialect", {reading.dialect});
  }
  return reading.unweighted == Unweighted::refused ? flags : flags + " --unweighted";
}

std::string dialects_text(const PosedQuestion& posed) {
  if (!posed.question.other) {
    return posed.models[0].dialect;
  }
  return fmt::format("{} against {}", posed.models.front().dialect, posed.models.back().dialect);
}

std::string domains_text(const Vocabulary& vocabulary) {
  Words domains;
  for (const Population& population : vocabulary.populations) {
    Words members;
    std::ranges::transform(population.named, std::back_inserter(members), constant_text);
    domains.push_back(population.extent == Population::Extent::open
                          ? fmt::format("{} of any size from {}", population.name,
                                        std::max<std::size_t>(1, population.named.size()))
                          : fmt::format("{} fixed to {{{}}}", population.name, listed(members)));
  }
  return fmt::format("{}", fmt::join(domains, "; "));
}

std::string parameters_text(const Claim& claim, const PosedQuestion& posed) {
  const Words names = open_parameters(posed);
  const bool holds = claim.verdict == verdict_name(posed.question.kind, true);
  return names.empty()
             ? ""
             : fmt::format("{} values of {} in range", holds ? "all" : "some", listed(names));
}

std::string specification_text(const Claim& claim, const PosedQuestion& posed) {
  if (posed.specification.empty()) {
    return "";
  }
  std::string text =
      fmt::format("{}, in {}", counted(posed.specification.size(), "node"),
                  posed.question.spec ? posed.question.spec->name : "the model's #spec lines");
  if (!claim.matches_spec) {
    return text + "; whether the model matches it is not claimed";
  }
  if (open_parameters(posed).empty()) {
    return text;
  }
  return text + (claim.matches_spec == "yes" ? "; matched for all values of the parameters"
                                             : "; not matched for some values of the parameters");
}

std::string worlds_text(const Problem& problem, Answer has_world) {
  if (std::ranges::count(problem.factors, Factor::Use::given, &Factor::use) == 0) {
    return "";
  }
  if (has_world == Answer::no) {
    return "none: the hard formulas that are taken as given allow no world at any size";
  }
  const std::string text = "only those that satisfy the hard formulas that are taken as given";
  return has_world == Answer::yes ? text : text + "; if there is no such world, the claim is empty";
}

}  // namespace

std::string question_text(const Question& question) {
  return fmt::format("{} of {}{}{}", kind_names.at(static_cast<std::size_t>(question.kind)),
                     question.source.name, question.other ? " against " + question.other->name : "",
                     flags_of(question));
}

Words open_parameters(const PosedQuestion& posed) {
  Words names;
  for (const auto& [name, value] : posed.weights.example()) {
    names.push_back(name);
  }
  return names;
}

ProvedStatement statement_of(const Claim& claim, const PosedQuestion& posed, Answer has_world) {
  ProvedStatement statement{.headline = on_one_line(headline_of(claim, posed.question, has_world))};
  const auto add = [&](const char* label, const std::string& text) {
    if (!text.empty()) {
      statement.qualifiers.push_back({label, on_one_line(text)});
    }
  };
  add("question", question_text(posed.question));
  add("dialect", dialects_text(posed));
  add("children", listed(posed.children));
  add("hidden", listed(posed.hidden));
  add("spec", specification_text(claim, posed));
  add("domains", domains_text(posed.problem.vocabulary));
  add("weights", parameters_text(claim, posed));
  add("worlds", worlds_text(posed.problem, has_world));
  return statement;
}

}  // namespace aggcheck::proofs
