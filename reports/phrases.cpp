#include "reports/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/algebra/figure.hpp"
#include "engine/verdicts/explanation/illustrations.hpp"
#include "formulas/numbers/ball.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/syntax/expression_builders.hpp"
#include "reports/json.hpp"

namespace aggcheck::reports {
namespace {

using Kind = Question::Kind;

std::string literals_text(const Literals& literals) {
  // A long list is mostly false atoms.
  constexpr std::size_t longest = 8;
  std::vector<std::string> words;
  std::vector<std::string> abridged;
  for (const auto& [atom, value] : literals) {
    const std::string predicate = atom.substr(0, atom.find('('));
    if (value || literals.size() <= longest) {
      words.push_back(value ? atom : "!" + atom);
    } else if (abridged.empty() || abridged.back() != predicate) {
      abridged.push_back(predicate);
    }
  }
  // Nothing is said of other predicates, since a functional one cannot be false throughout.
  if (!abridged.empty()) {
    words.push_back(fmt::format("{} true atom of {}", words.empty() ? "no" : "and no other",
                                list_text(abridged)));
  }
  return fmt::format("{}", fmt::join(words, ", "));
}

/// A child that only one of two models has is summed out, and not compared.
std::vector<std::string> compared_children(const PosedQuestion& posed) {
  const std::set<std::string> first = predicate_names(posed.models.front());
  const std::set<std::string> second = predicate_names(posed.models.back());
  std::vector<std::string> children = posed.children;
  std::erase_if(children, [&](const std::string& name) {
    return !first.contains(name) || !second.contains(name);
  });
  return children.empty() ? posed.children : children;
}

std::string dependence_sentence(const PosedQuestion& posed, const Outcome& outcome) {
  const std::string added = list_text(posed.children.empty() ? posed.hidden : posed.children);
  if (outcome.holds == Answer::yes) {
    return fmt::format("adding {} leaves the rest of the model as it was, at every size", added);
  }
  if (witness_of(*outcome.proof).analysis->violation->fault == Fault::side_effect) {
    return fmt::format("adding {} has a side effect on the rest of the model", added);
  }
  return fmt::format("adding {} makes an assignment of the rest of the model impossible", added);
}

}  // namespace

const AxisNames& count_names() {
  static const AxisNames names{"", "n0", "n1"};
  return names;
}

std::string verdict_word(Kind kind, Answer answer) {
  return answer == Answer::undecided
             ? "undecided"
             : std::string(proofs::verdict_name(kind, answer == Answer::yes));
}

std::string verdict_sentence(const PosedQuestion& posed, const Outcome& outcome) {
  const bool holds = outcome.holds == Answer::yes;
  if (outcome.holds == Answer::undecided) {
    return outcome.obstacle.reason;
  }
  switch (posed.question.kind) {
    case Kind::distribution:
      return holds ? "the two models give the same distribution, at every size"
                   : "the two models give different distributions";
    case Kind::conditional:
      return fmt::format("the two models give {} {}", list_text(compared_children(posed)),
                         holds ? "the same conditional distribution, at every size"
                               : "different conditional distributions");
    case Kind::formulas:
      return holds ? "the two formulas agree in every world, at every size"
                   : "one formula can be true while the other is false";
    default:
      return dependence_sentence(posed, outcome);
  }
}

std::string coloured(const Style& style, Answer answer, const std::string& text) {
  constexpr int red = 31;
  constexpr int green = 32;
  constexpr int yellow = 33;
  const int settled = answer == Answer::yes ? green : red;
  const int code = answer == Answer::undecided ? yellow : settled;
  return style.colour ? fmt::format("\033[1;{}m{}\033[0m", code, text) : text;
}

Expression probability_expression(const Odds& odds) {
  if (odds.kind == Odds::Kind::undefined) {
    return build::name("undefined");
  }
  if (odds.kind != Odds::Kind::finite) {
    return build::numeral(odds.kind == Odds::Kind::always ? 1 : 0);
  }
  Expression sigmoid = build::call("sigmoid", {to_expression(odds.log, count_names())});
  const std::optional<Real> probability = constant_probability(odds);
  if (!probability) {
    return sigmoid;
  }
  if (probability->has_parameters() || probability->rational()) {
    const Expression quotient = to_expression(*probability);
    return to_string(quotient).size() <= to_string(sigmoid).size() ? quotient : sigmoid;
  }
  return Figure{.exact = sigmoid, .decimal = decimal(*probability)}.equation();
}

std::string members_text(std::uint64_t count, const std::string& population) {
  return population.ends_with('s') ? fmt::format("{} {}", count, population)
                                   : counted(count, population);
}

bool is_near_one(const Ball& ratio) {
  constexpr double near = 1e-3;
  return std::abs(ratio.approximate() - 1) < near;
}

std::string ratio_text(const Ball& ratio) {
  const Ball excess = ratio - Ball(1);
  const bool is_above = excess.sign() == 1;
  const std::optional<std::string> gap = (is_above ? excess : Ball() - excess).decimal(3);
  if (gap && is_near_one(ratio)) {
    return fmt::format("1 {} {}", is_above ? '+' : '-', *gap);
  }
  return ratio.decimal(6).value_or("?");
}

std::string sizes_text(const Counterexample& counterexample) {
  std::vector<std::string> sizes;
  for (const auto& [population, size] : counterexample.sizes) {
    sizes.push_back(members_text(size, population));
  }
  return sizes.empty() ? "no individuals" : fmt::format("{}", fmt::join(sizes, ", "));
}

std::string world_text(const World& world) {
  std::vector<std::string> parts;
  if (!world.propositions.empty()) {
    parts.push_back(literals_text(world.propositions));
  }
  for (const TypeCount& type_count : world.type_counts) {
    if (!type_count.properties.empty()) {
      parts.push_back(fmt::format("{} with {}",
                                  members_text(type_count.count, type_count.population),
                                  literals_text(type_count.properties)));
    }
  }
  return parts.empty() ? "any world" : fmt::format("{}", fmt::join(parts, "; "));
}

std::string place_text(const Span& span) {
  return span.source ? fmt::format("{}:{}", span.source->name, span.line()) : "";
}

std::string excerpt(const Span& span) {
  constexpr std::size_t longest = 100;
  const std::string_view text = span.text();
  const std::size_t line_end = std::min(text.find_first_of("\r\n"), text.size());
  // Cutting at a space never splits a character.
  const std::size_t end = line_end <= longest ? line_end : text.find_last_of(" \t", longest);
  const std::string_view start = text.substr(0, std::min(end, longest));
  return fmt::format("{}{}", start, start.size() < text.size() ? " ..." : "");
}

std::string list_text(const std::vector<std::string>& items) {
  constexpr std::size_t longest = 6;
  if (items.size() <= 1) {
    return items.empty() ? "" : items[0];
  }
  const auto shown = static_cast<std::ptrdiff_t>(std::min(items.size(), longest) - 1);
  const std::string last =
      items.size() > longest ? fmt::format("{} more", std::ssize(items) - shown) : items.back();
  return fmt::format("{} and {}", fmt::join(items.begin(), items.begin() + shown, ", "), last);
}

std::string limit_text(const BudgetExceeded& limit) {
  return fmt::format("undecided: {} (limit: {})", limit.what(), limit.limit());
}

std::string limit_report(const BudgetExceeded& limit, const Style& style) {
  return style.json ? json_line(limit_json(limit), style) : limit_text(limit) + '\n';
}

}  // namespace aggcheck::reports
