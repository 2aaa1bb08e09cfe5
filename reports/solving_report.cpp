#include "reports/solving_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/algebra/figure.hpp"
#include "formulas/numbers/size_symbols.hpp"
#include "reports/json.hpp"
#include "reports/phrases.hpp"
#include "reports/readings.hpp"

namespace aggcheck::reports {
namespace {

constexpr std::size_t most_unsolved_shown = 5;
constexpr std::size_t longest_equation_shown = 200;

std::string demand_text(const numbers::Condition& condition) {
  const numbers::Signs allowed = condition.allowed();
  const char* comparison = allowed.negative ? "!=" : allowed.zero ? ">=" : ">";
  return fmt::format("{} {} 0", to_string(condition.operand), comparison);
}

std::vector<std::string> demands_of(const WeightSolution& solution) {
  std::vector<std::string> demands;
  std::ranges::transform(solution.conditions, std::back_inserter(demands), demand_text);
  return demands;
}

/// The names that have a value: other parameters first, and then the unknowns as they were asked.
std::vector<std::string> valued_names(const WeightValues& values, const SolvedWeights& solved) {
  std::vector<std::string> names;
  for (const auto& [name, text] : values) {
    if (std::ranges::count(solved.unknowns, name) == 0) {
      names.push_back(name);
    }
  }
  std::ranges::copy_if(solved.unknowns, std::back_inserter(names),
                       [&](const std::string& name) { return values.contains(name); });
  return names;
}

std::vector<std::string> assignments(const WeightValues& values, const SolvedWeights& solved,
                                     const std::string& sign) {
  std::vector<std::string> items;
  for (const std::string& name : valued_names(values, solved)) {
    items.push_back(fmt::format("{}{}{}", name, sign, values.at(name)));
  }
  return items;
}

std::string solution_text(const WeightSolution& solution, const SolvedWeights& solved) {
  std::vector<std::string> items;
  for (const std::string& name : valued_names(solution.values, solved)) {
    const std::optional<std::string> digits = weight_figure(solution.numbers.at(name)).decimal;
    items.push_back(fmt::format("{} = {}{}", name, solution.values.at(name),
                                digits ? fmt::format(" (about {})", *digits) : ""));
  }
  std::vector<std::string> free = solved.unknowns;
  std::erase_if(free, [&](const std::string& name) { return solution.values.contains(name); });
  if (!free.empty()) {
    items.push_back(fmt::format("any {}", list_text(free)));
  }
  const std::vector<std::string> demands = demands_of(solution);
  return fmt::format("  {}{}{}\n", fmt::join(items, ", "), demands.empty() ? "" : ", where ",
                     fmt::join(demands, " and "));
}

std::string unsolved_text(const UnsolvedCase& unsolved, const SolvedWeights& solved) {
  std::string text = unsolved.reason;
  if (!unsolved.values.empty()) {
    text = fmt::format("with {}, {}", list_text(assignments(unsolved.values, solved, " = ")), text);
  }
  if (!unsolved.equation) {
    return text;
  }
  if (const std::string left = to_string(*unsolved.equation);
      left.size() <= longest_equation_shown) {
    text += fmt::format(": {} = 0", left);
  }
  std::vector<std::string> roots;
  std::ranges::transform(unsolved.roots, std::back_inserter(roots),
                         [](const Ball& root) { return root.decimal(6).value_or("?"); });
  if (!roots.empty()) {
    text += fmt::format(". It holds only where {} is about {}",
                        symbols_in(*unsolved.equation).begin()->first, fmt::join(roots, " or "));
  }
  return text;
}

std::vector<std::string> unsolved_lines(const SolvedWeights& solved) {
  std::vector<std::string> lines;
  for (const UnsolvedCase& unsolved : solved.unsolved) {
    std::string line = unsolved_text(unsolved, solved);
    if (std::ranges::count(lines, line) == 0) {
      lines.push_back(std::move(line));
    }
  }
  return lines;
}

std::string solving_headline(const SolvedWeights& solved, const PosedQuestion& posed,
                             const Style& style) {
  const std::string names = list_text(solved.unknowns);
  const std::string aim =
      fmt::format("adding {} leaves the rest of the model as it was", list_text(posed.children));
  const Answer exist = solved.exist();
  if (exist == Answer::yes) {
    return fmt::format("{}: with these values of {}, {}, at every size.\n",
                       coloured(style, exist, "solved"), names, aim);
  }
  if (exist == Answer::no) {
    return fmt::format("{}: there are no values of {} with which {}.\n",
                       coloured(style, exist, "no solution"), names, aim);
  }
  return fmt::format("{}: {}.\n", coloured(style, exist, "undecided"),
                     solved.unsolved.empty()
                         ? fmt::format("whether {} can remove the side effect depends on the "
                                       "other parameters",
                                       names)
                         : fmt::format("no values of {} were found with which {}", names, aim));
}

std::string why_none_text(const SolvedWeights& solved) {
  const std::optional<Counterexample>& found = solved.counterexample;
  if (found && found->fault != Fault::side_effect) {
    return fmt::format(
        "\nThe hard formulas rule out a world that was possible, and no weight changes that:\n  "
        "{}\n",
        world_text(found->worlds.back()));
  }
  return "\nAll values in range are proved to leave a side effect. 'aggcheck repair' can try other "
         "formulas.\n";
}

std::string solving_text(const SolvedWeights& solved, const PosedQuestion& posed,
                         const Style& style) {
  std::string text = solving_headline(solved, posed, style);
  text += solved.solutions.empty() ? "" : "\n";
  for (const WeightSolution& solution : solved.solutions) {
    text += solution_text(solution, solved);
  }
  if (!solved.special.empty()) {
    text += fmt::format("\nThere are {}solutions at special values of the other parameters:\n",
                        solved.solutions.empty() ? "" : "more ");
    for (const WeightSolution& solution : solved.special) {
      text += solution_text(solution, solved);
    }
    text += "Name those in --solve too, or give them values with --set.\n";
  }
  const std::vector<std::string> unsolved = unsolved_lines(solved);
  if (!unsolved.empty()) {
    text += "\nThe list may be incomplete:\n";
    for (std::size_t index = 0; index < std::min(unsolved.size(), most_unsolved_shown); ++index) {
      text += fmt::format("  {}\n", unsolved[index]);
    }
    if (unsolved.size() > most_unsolved_shown) {
      text += fmt::format("  and {} more\n", unsolved.size() - most_unsolved_shown);
    }
    text +=
        "Try --set for some parameters, or a weight of its own for each formula. A value that "
        "is\nonly near a solution can be checked with --set and --tolerance.\n";
  } else if (solved.exist() == Answer::no) {
    text += why_none_text(solved);
  } else {
    text += "\nIt is proved that there are no others.\n";
  }
  if (!solved.solutions.empty() && !solved.solutions[0].values.empty()) {
    text += fmt::format("To see the model with {}, check it with --set '{}'.\n",
                        solved.solutions.size() == 1 ? "these values" : "the first",
                        fmt::join(assignments(solved.solutions[0].values, solved, "="), ","));
  }
  if (!posed.specification.empty()) {
    text += "\nThe #spec lines play no part in this: a solution need not match them.\n";
  }
  for (const std::string& reading : readings_of(posed)) {
    text += fmt::format("\n{}\n", reading);
  }
  return text;
}

Json solving_json(const SolvedWeights& solved, const PosedQuestion& posed) {
  const Answer exist = solved.exist();
  const char* word = exist == Answer::yes ? "yes" : exist == Answer::no ? "no" : "undecided";
  Json fields{{"solvable", word},
              {"unknowns", solved.unknowns},
              {"solutions", Json::array()},
              {"conditions", Json::array()},
              {"complete", solved.complete()},
              {"special_cases", Json::array()},
              {"unsolved", unsolved_lines(solved)},
              {"readings", readings_of(posed)}};
  for (const WeightSolution& solution : solved.solutions) {
    fields["solutions"].push_back(solution.values);
    fields["conditions"].push_back(demands_of(solution));
  }
  for (const WeightSolution& solution : solved.special) {
    fields["special_cases"].push_back(
        {{"values", solution.values}, {"conditions", demands_of(solution)}});
  }
  return fields;
}

}  // namespace

std::string solving_report(const SolvedWeights& solved, const PosedQuestion& posed,
                           const Style& style) {
  return style.json ? json_line(solving_json(solved, posed), style)
                    : solving_text(solved, posed, style);
}

}  // namespace aggcheck::reports
