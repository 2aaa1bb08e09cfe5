#include "reports/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/verdicts/explanation/illustrations.hpp"
#include "formulas/numbers/ball.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/syntax/expression_builders.hpp"
#include "reports/advice.hpp"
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

Headline dependence_headline(const PosedQuestion& posed, const Outcome& outcome) {
  const std::vector<std::string>& names = posed.children.empty() ? posed.hidden : posed.children;
  const bool is_one = names.size() == 1;
  const std::string added = list_text(names);
  if (outcome.holds == Answer::yes) {
    return {"No side effect",
            added + (is_one ? " is a dependent variable" : " are dependent variables"),
            fmt::format("Adding {} leaves the rest of the model as it was, at every size.",
                        is_one ? "it" : "them")};
  }
  const bool shifts = witness_of(*outcome.proof).analysis->violation->fault == Fault::side_effect;
  return {"Side effect", fmt::format("adding {} {}, so {}", added,
                                     shifts ? "changes the rest of the model"
                                            : "makes a world of the rest of the model impossible",
                                     is_one ? "it is not a dependent variable"
                                            : "together they are not dependent variables")};
}

std::string comparison_sentence(const PosedQuestion& posed, bool holds) {
  switch (posed.question.kind) {
    case Kind::conditional:
      return fmt::format("the two models give {} {}", list_text(compared_children(posed)),
                         holds ? "the same conditional distribution, at every size"
                               : "different conditional distributions");
    case Kind::formulas:
      return holds ? "the two formulas agree in every world, at every size"
                   : "one formula can be true while the other is false";
    default:
      return holds ? "the two models give the same distribution, at every size"
                   : "the two models give different distributions";
  }
}

/// A population's name is any identifier, so only nouns that are known to take an s get one.
bool is_regular_noun(std::string_view name) {
  constexpr std::array nouns{"actor",   "agent",    "animal",    "author", "course",   "customer",
                             "disease", "document", "drug",      "gene",   "hospital", "individual",
                             "item",    "movie",    "node",      "object", "page",     "paper",
                             "patient", "person",   "professor", "sensor", "student",  "symptom",
                             "topic",   "town",     "user",      "venue",  "word"};
  return std::ranges::find(nouns, name) != nouns.end();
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

Headline headline_of(const PosedQuestion& posed, const Outcome& outcome) {
  const std::string word = verdict_word(posed.question.kind, outcome.holds);
  if (outcome.holds == Answer::undecided) {
    return {.label = word, .fact = outcome.obstacle.reason};
  }
  if (posed.question.kind == Kind::dependence) {
    return dependence_headline(posed, outcome);
  }
  return {.label = word, .fact = comparison_sentence(posed, outcome.holds == Answer::yes)};
}

std::string added_text(const PosedQuestion& posed) {
  std::vector<std::string> names = posed.children;
  names.insert(names.end(), posed.hidden.begin(), posed.hidden.end());
  return list_text(names);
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
  return members_text(std::to_string(count), population);
}

std::string members_text(const std::string& count, const std::string& population) {
  const char* ending = count == "1" ? "" : "s";
  return is_regular_noun(population) ? fmt::format("{} {}{}", count, population, ending)
                                     : fmt::format("{} member{} of {}", count, ending, population);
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

Figure value_figure(const Counterexample& found, const World& world, int digits) {
  constexpr std::size_t longest_fraction = 24;
  const bool is_long = world.weight.rational() && to_string(world.weight).size() > longest_fraction;
  return found.exact && !is_long
             ? weight_figure(world.weight, found.parameters, digits)
             : Figure{.decimal = decimal(world.weight, digits), .qualifier = "about "};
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

std::string shell_word(const std::string& text) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("+,-./:=@_").find(letter) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) {
    return text;
  }
  std::string quoted = "'";
  for (const char letter : text) {
    quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  }
  return quoted + "'";
}

std::string limit_text(const BudgetExceeded& limit) {
  std::string text = fmt::format("undecided: {} (limit: {})\n{}", limit.what(), limit.limit(),
                                 steps_text({what_to_try(limit.limit())}));
  text.pop_back();
  return text;
}

std::string limit_report(const BudgetExceeded& limit, const Style& style) {
  return style.json ? json_line(limit_json(limit), style) : limit_text(limit) + '\n';
}

}  // namespace aggcheck::reports
