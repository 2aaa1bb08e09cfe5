#include "reports/conditional_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "engine/algebra/figure.hpp"
#include "formulas/numbers/ball.hpp"
#include "formulas/syntax/constructors.hpp"
#include "formulas/syntax/size_names.hpp"
#include "formulas/writing/notation.hpp"
#include "reports/phrases.hpp"

namespace aggcheck::reports {
namespace {

using describing::Conditional;
using describing::UsualName;

std::string usual_name_text(const UsualName& name) {
  constexpr std::array words{"constant", "table",    "or",        "and",     "at-least", "at-most",
                             "exactly",  "noisy-or", "noisy-and", "average", "logistic"};
  const char* word = words.at(static_cast<std::size_t>(name.kind));
  return name.parameter && name.kind != UsualName::Kind::average
             ? fmt::format("{}({})", word, to_string(*name.parameter))
             : word;
}

/// An expression in the counts. Of a constant's two forms, the shorter.
std::string chance_text(const describing::Case& row, const AxisNames& names) {
  const Quotient& probability = row.probability;
  const std::optional<Real> number = probability.constant();
  std::string plain = to_string(to_expression(probability, names));
  if (!row.log_odds || (number && number->rational())) {
    return plain;
  }
  std::string sigmoid = fmt::format("sigmoid({})", to_string(*row.log_odds, names));
  return number && plain.size() <= sigmoid.size() ? plain : sigmoid;
}

/// The same, and the value of an irrational constant.
std::string chance_with_digits(const describing::Case& row, const AxisNames& names) {
  const std::optional<Real> number = row.probability.constant();
  const std::optional<std::string> digits =
      number && !number->rational() && !number->has_parameters() ? decimal(*number) : std::nullopt;
  return chance_text(row, names) + (digits ? " = " + *digits : "");
}

std::string parents_cell_text(const Conditional& conditional, const Box& cell) {
  std::vector<std::string> limits;
  for (const describing::Proposition& proposition : conditional.propositions) {
    const Interval& range = cell[proposition.axis];
    if (range != Interval()) {
      limits.push_back(spell_compactly(with_value(proposition.formula, range.low > 0)));
    }
  }
  for (const describing::Count& count : conditional.counts) {
    const std::string limit = to_string(Box{cell[count.axis]}, {conditional.names[count.axis]});
    if (!limit.empty()) {
      limits.push_back(limit);
    }
  }
  return fmt::format("{}", fmt::join(limits, " and "));
}

/// "1 if k >= 1, else 0".
std::string cases_in_line(const Conditional& conditional, bool with_digits) {
  std::vector<std::string> parts;
  for (const describing::Case& row : conditional.cases) {
    const std::string cell = parents_cell_text(conditional, row.cell);
    const std::string chance = with_digits ? chance_with_digits(row, conditional.names)
                                           : chance_text(row, conditional.names);
    parts.push_back(cell.empty() ? chance : fmt::format("{} if {}", chance, cell));
  }
  return fmt::format("{}", fmt::join(parts, ", else "));
}

/// ", where k persons have A(x)", or nothing.
std::string counts_clause(const Conditional& conditional) {
  std::vector<std::string> parts;
  for (const describing::Count& count : conditional.counts) {
    const std::string members = members_text(conditional.names[count.axis], count.population);
    parts.push_back(count.formula.kind == Formula::Kind::truth
                        ? "there are " + members
                        : fmt::format("{} have {}", members, spell_compactly(count.formula)));
  }
  return parts.empty() ? "" : fmt::format(", where {}", fmt::join(parts, " and "));
}

std::string child_text(const Conditional& conditional) {
  const std::string atom = spell_compactly(conditional.atom);
  return conditional.except.empty()
             ? atom
             : fmt::format("{}, but for {},", atom, list_text(conditional.except));
}

std::vector<std::string> caveats_of(const Conditional& conditional) {
  std::vector<std::string> caveats;
  if (conditional.partial) {
    caveats.emplace_back(
        "That is for the parents' values that its formulas allow, which are not all.");
  }
  if (!conditional.shared.empty()) {
    caveats.push_back(fmt::format(
        "That is with {} summed out; given the parents, {} may still depend on other children.",
        list_text(conditional.shared), conditional.child));
  }
  if (conditional.tied) {
    caveats.push_back(
        fmt::format("That is for one atom alone; given the parents, those of {} may still depend "
                    "on each other.",
                    conditional.child));
  }
  for (const auto& [population, least] : conditional.least_sizes) {
    caveats.push_back(fmt::format("That is for size({}) >= {}.", population, least));
  }
  for (const auto& [population, size] : conditional.only_sizes) {
    caveats.push_back(fmt::format("That is for size({}) = {}.", population, size));
  }
  return caveats;
}

std::string definition_line(const Conditional& conditional, bool has_rows) {
  const std::string child = child_text(conditional);
  const std::string where = counts_clause(conditional);
  if (has_rows) {
    return conditional.name ? child + " is a table:"
                            : fmt::format("{} has these probabilities{}:", child, where);
  }
  const std::string cases = cases_in_line(conditional, true);
  if (!conditional.name) {
    return fmt::format("{} has the probability {}{}.", child, cases, where);
  }
  const std::optional<Formula>& guard = conditional.name->guard;
  return fmt::format("{} is {}{}: {}{}.", child, usual_name_text(*conditional.name),
                     guard ? " when " + spell_compactly(*guard) : "", cases, where);
}

std::vector<std::string> definition_lines(const Conditional& conditional) {
  constexpr std::size_t most_rows = 8;
  const std::vector<describing::Case>& cases = conditional.cases;
  const bool has_rows =
      cases.size() > 1 && (!conditional.name || conditional.name->kind == UsualName::Kind::table);
  std::vector<std::string> lines{definition_line(conditional, has_rows)};
  if (has_rows) {
    const std::size_t shown = cases.size() > most_rows ? most_rows - 1 : cases.size();
    for (std::size_t row = 0; row < shown; ++row) {
      lines.push_back(fmt::format("  {}: {}", parents_cell_text(conditional, cases[row].cell),
                                  chance_with_digits(cases[row], conditional.names)));
    }
    if (shown < cases.size()) {
      lines.push_back(fmt::format("  and {} more", cases.size() - shown));
    }
  }
  for (const std::string& caveat : caveats_of(conditional)) {
    lines.push_back("  " + caveat);
  }
  return lines;
}

std::string cut_to_screen(const std::vector<std::string>& lines) {
  constexpr std::size_t widest = 400;
  std::string text;
  for (const std::string& line : lines) {
    const bool fits = line.size() <= widest;
    text += fits ? line : line.substr(0, line.rfind(' ', widest));
    text += fits ? "\n" : " ...\n";
  }
  return text;
}

Json conditional_json(const Conditional& conditional) {
  Json json{{"child", conditional.child},
            {"atom", spell_compactly(conditional.atom)},
            {"probability", nullptr},
            {"name", conditional.name ? Json(usual_name_text(*conditional.name)) : Json()}};
  if (conditional.cases.empty()) {
    json["reason"] = conditional.obstacle;
    return json;
  }
  json["probability"] = cases_in_line(conditional, false);
  if (conditional.name && conditional.name->guard) {
    json["guard"] = spell_compactly(*conditional.name->guard);
    if (conditional.name->parameter) {
      json["default"] = to_string(*conditional.name->parameter);
    }
  }
  json["counts"] = Json::array();
  for (const describing::Count& count : conditional.counts) {
    json["counts"].push_back({{"name", conditional.names[count.axis]},
                              {"population", count.population},
                              {"formula", spell_compactly(count.formula)}});
  }
  for (const describing::Case& row : conditional.cases) {
    json["cases"].push_back({{"when", parents_cell_text(conditional, row.cell)},
                             {"probability", chance_text(row, conditional.names)}});
  }
  if (!conditional.except.empty()) {
    json["except"] = conditional.except;
  }
  if (const std::vector<std::string> caveats = caveats_of(conditional); !caveats.empty()) {
    json["caveats"] = caveats;
  }
  return json;
}

}  // namespace

std::string conditionals_text(const std::vector<Conditional>& conditionals) {
  constexpr std::size_t most_lines = 12;
  std::vector<std::string> lines;
  std::map<std::string, std::vector<std::string>> undescribed;
  std::size_t left_out = 0;
  for (const Conditional& conditional : conditionals) {
    if (conditional.cases.empty()) {
      undescribed[conditional.obstacle].push_back(child_text(conditional));
      continue;
    }
    const std::vector<std::string> more = definition_lines(conditional);
    if (left_out > 0 || (!lines.empty() && lines.size() + more.size() > most_lines)) {
      ++left_out;
    } else {
      lines.insert(lines.end(), more.begin(), more.end());
    }
  }
  if (left_out > 0) {
    lines.push_back(fmt::format("--json describes {} more.", left_out));
  }
  for (const auto& [obstacle, children] : undescribed) {
    lines.push_back(fmt::format("{} {} not described: {}.", list_text(children),
                                children.size() == 1 ? "is" : "are", obstacle));
  }
  // The line of a child with no usual name says by itself that it gives probabilities.
  if (conditionals.size() == 1 && !conditionals[0].name) {
    return "\n" + cut_to_screen(lines);
  }
  for (std::string& line : lines) {
    line.insert(0, "  ");
  }
  return lines.empty()
             ? ""
             : "\nThe probability of each child, given its parents:\n" + cut_to_screen(lines);
}

Json conditionals_json(const std::vector<Conditional>& conditionals) {
  Json list = Json::array();
  for (const Conditional& conditional : conditionals) {
    list.push_back(conditional_json(conditional));
  }
  return list;
}

std::string probability_report(const describing::ChildProbability& child, const Style& style) {
  const Conditional& conditional = child.conditional;
  const Point& point = child.parents.point;
  const std::optional<Real>& probability = child.value;
  Json parents = Json::object();
  for (const describing::Count& count : conditional.counts) {
    parents[conditional.names[count.axis]] = point[count.axis];
  }
  for (const describing::Proposition& proposition : conditional.propositions) {
    parents[spell_compactly(proposition.formula)] = point[proposition.axis] == 1;
  }
  for (const auto& [population, size] : child.parents.sizes) {
    parents[size_name(population)] = size;
  }
  const std::string atom = spell_compactly(conditional.atom);
  if (style.json) {
    const Json exact = probability ? Json(to_string(*probability)) : Json();
    const Json nearest = probability ? nearest_json(*probability) : Json();
    return json_line({{"child", conditional.child},
                      {"probability", nearest.is_null() ? exact : nearest},
                      {"exact_probability", exact},
                      {"counts", parents},
                      {"conditional", conditional_json(conditional)}},
                     style);
  }
  std::vector<std::string> values;
  for (const auto& parent : parents.items()) {
    values.push_back(fmt::format("{} = {}", parent.key(), parent.value().dump()));
  }
  std::vector<std::string> lines = definition_lines(conditional);
  if (!values.empty()) {
    lines.push_back(fmt::format("at {}", fmt::join(values, ", ")));
  }
  return cut_to_screen(lines) +
         (probability
              ? fmt::format("P({} = 1) = {}\n", atom, weight_figure(*probability).text())
              : fmt::format("P({} = 1) is undefined, because no world is like that\n", atom));
}

}  // namespace aggcheck::reports
