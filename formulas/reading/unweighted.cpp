#include "formulas/reading/unweighted.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <span>

namespace aggcheck {
namespace {

/// In the order of Unweighted.
constexpr std::array<std::string_view, 3> reading_endings = {"", "+unweighted", "+unweighted-base"};

}  // namespace

Reading reading_of(const Source& source) {
  const std::string& text = source.dialect;
  for (std::size_t index = 1; index < reading_endings.size(); ++index) {
    if (text.ends_with(reading_endings[index])) {
      return {text.substr(0, text.size() - reading_endings[index].size()),
              static_cast<Unweighted>(index)};
    }
  }
  return {text};
}

std::string to_string(const Reading& reading) {
  return fmt::format("{}{}", reading.dialect,
                     reading_endings.at(static_cast<std::size_t>(reading.unweighted)));
}

Source for_base(Source source) {
  if (Reading reading = reading_of(source); reading.unweighted != Unweighted::refused) {
    reading.unweighted = Unweighted::numbered_last;
    source.dialect = to_string(reading);
  }
  return source;
}

void WeightNames::weigh(Statement& statement, Model& model) {
  std::string name;
  do {
    name = fmt::format("w{}", ++last_);
  } while (taken_.contains(name));
  statement.weight = {
      .kind = Expression::Kind::parameter, .parameter = name, .span = statement.span};
  model.parameters.push_back({.name = std::move(name), .span = statement.span});
}

std::vector<Parameter> weights_to_learn(const Model& model) {
  std::set<std::pair<const Source*, std::uint32_t>> formulas;
  for (const Statement& statement : model.statements) {
    formulas.emplace(statement.span.source.get(), statement.span.offset);
  }
  std::vector<Parameter> weights = model.parameters;
  std::erase_if(weights, [&](const Parameter& parameter) {
    const Span& span = parameter.span;
    return !span.source || !formulas.contains({span.source.get(), span.offset});
  });
  return weights;
}

std::string with_lines(const std::vector<Parameter>& weights) {
  constexpr std::size_t most = 12;
  const std::size_t shown = std::min(weights.size(), most);
  std::vector<std::string> entries;
  entries.reserve(shown);
  for (const Parameter& weight : std::span(weights).first(shown)) {
    entries.push_back(fmt::format("{} (line {})", weight.name, weight.span.line()));
  }
  const std::string rest =
      shown < weights.size()
          ? fmt::format(" and {} more, up to {}", weights.size() - shown, weights.back().name)
          : "";
  return fmt::format("{}{}", fmt::join(entries, ", "), rest);
}

}  // namespace aggcheck
