#include "reports/numbers.hpp"

#include <nlohmann/json.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/algebra/notation.hpp"

namespace aggcheck::reports {
namespace {

constexpr std::size_t longest_form = 400;
constexpr std::size_t most_pieces = 8;

std::string piece_text(const MarginalForm& piece, const Box& within, const AxisNames& names) {
  const std::string text = to_string(to_expression(piece.probability, names));
  Box limits = piece.sizes;
  for (std::size_t domain = 0; domain < limits.size(); ++domain) {
    limits[domain] = limits[domain] == within[domain] ? Interval() : limits[domain];
  }
  const std::string condition = to_string(limits, names);
  return condition.empty() ? text : text + "  for " + condition;
}

std::string csv_field(const std::string& text) {
  // A spreadsheet would take these for the start of a formula.
  std::string field = text.find_first_of("=+-@") == 0 ? "'" + text : text;
  if (field.find_first_of(",\"\r\n") == std::string::npos) {
    return field;
  }
  std::string quoted = "\"";
  for (const char letter : field) {
    quoted.append(letter == '"' ? 2 : 1, letter);
  }
  return quoted + '"';
}

}  // namespace

std::optional<std::string> exact_text(const ExactOrBall& amount) {
  const std::optional<Expression> exact = fraction_figure(amount).exact;
  return exact ? std::optional(to_string(*exact)) : std::nullopt;
}

std::string decimal_text(const ExactOrBall& amount, int digits) {
  return amount.ball ? amount.ball->decimal(digits).value_or("") : "";
}

Json number_json(const std::optional<ExactOrBall>& amount) {
  const double nearest = amount && amount->ball ? amount->ball->approximate() : NAN;
  return std::isfinite(nearest) ? Json(nearest) : Json();
}

Json amount_json(const std::string& name, const std::optional<ExactOrBall>& amount) {
  Json fields;
  add_amount(fields, name, amount);
  return fields;
}

void add_amount(Json& fields, const std::string& name, const std::optional<ExactOrBall>& amount) {
  fields[name] = number_json(amount);
  if (const std::optional<std::string> exact = amount ? exact_text(*amount) : std::nullopt) {
    fields["exact"] = *exact;
  }
  if (amount && amount->ball) {
    fields["decimal"] = decimal_text(*amount, amount_digits - 2);
  }
}

Json sizes_json(const Sizes& sizes, const Vocabulary& vocabulary) {
  Json object = Json::object();
  for (const DomainId domain : open_populations(vocabulary)) {
    object[vocabulary.populations[domain].name] = sizes[domain];
  }
  return object;
}

std::vector<std::string> closed_form_lines(const std::vector<MarginalForm>& pieces,
                                           const Box& within, const Vocabulary& vocabulary) {
  AxisNames names;
  std::ranges::transform(vocabulary.populations, std::back_inserter(names), &Population::name);
  std::vector<std::string> lines;
  for (const MarginalForm& piece : pieces) {
    // Each term takes at least one letter.
    if (piece.probability.length() > longest_form) {
      return {};
    }
    lines.push_back(piece_text(piece, within, names));
    if (lines.size() > most_pieces || lines.back().size() > longest_form) {
      return {};
    }
  }
  return lines;
}

std::string aligned(const TextTable& table) {
  std::vector<std::size_t> widths(table[0].size());
  for (std::size_t column = 0; column < widths.size(); ++column) {
    for (std::size_t row = 1; row < table.size(); ++row) {
      if (!table[row][column].empty()) {
        widths[column] =
            std::max({widths[column], table[0][column].size(), table[row][column].size()});
      }
    }
  }
  std::string text;
  for (const std::vector<std::string>& row : table) {
    std::string line;
    for (std::size_t column = 0; column < widths.size(); ++column) {
      line += widths[column] > 0 ? fmt::format("  {:<{}}", row[column], widths[column]) : "";
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string csv(const TextTable& table) {
  std::string text;
  for (std::vector<std::string> row : table) {
    std::ranges::transform(row, row.begin(), csv_field);
    text += fmt::format("{}\n", fmt::join(row, ","));
  }
  return text;
}

}  // namespace aggcheck::reports
