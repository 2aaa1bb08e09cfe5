#include "formulas/nets/probabilities.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/reading/reader.hpp"
#include "formulas/reading/weight_parser.hpp"

namespace aggcheck {
namespace {

void hold_to_unit_interval(Parameter& parameter) {
  if (!parameter.lower || parameter.lower->value < 0) {
    parameter.lower = Bound{0, true};
  }
  if (!parameter.upper || parameter.upper->value > 1) {
    parameter.upper = Bound{1, true};
  }
  if (parameter.lower->value >= parameter.upper->value) {
    throw InputError({parameter.span,
                      fmt::format("'{}' is a probability, but its range is not", parameter.name),
                      "give it a range within [0,1]"});
  }
}

}  // namespace

std::vector<const Expression*> probabilities_in(const NetText& text) {
  std::vector<const Expression*> written;
  written.reserve(text.rows.size());
  for (const WrittenRow& row : text.rows) {
    written.push_back(&row.probability);
  }
  for (const WrittenRule& rule : text.rules) {
    for (const WrittenShare& share : rule.fallback) {
      written.push_back(&share.probability);
    }
  }
  for (const WrittenFrequency& frequency : text.frequencies) {
    written.push_back(&frequency.probability);
  }
  return written;
}

Weights weights_of_net(NetText& text, const std::map<std::string, std::string>& settings) {
  std::vector<const Expression*> written = probabilities_in(text);
  for (Parameter& parameter : text.model.parameters) {
    if (std::ranges::any_of(written, [&](const Expression* probability) {
          return probability->parameter == parameter.name;
        })) {
      hold_to_unit_interval(parameter);
    }
  }
  std::map<std::string, Expression> values;
  for (const auto& [name, value] : settings) {
    values.emplace(name, read_expression({.name = "--set " + name, .text = value}));
  }
  // The root of p (1 - p) is defined just where p is a probability, so the samples stay there.
  const Weights plain(text.model.parameters, written, values);
  std::vector<Expression> roots;
  for (const Expression* probability : written) {
    const Real value = probability_of(*probability, plain);
    if (value.has_parameters() && probability->parameter.empty()) {
      roots.push_back(
          applied(Expression::Kind::sqrt, to_expression(value * (1 - value)), probability->span));
    }
  }
  text.model.notes.insert(text.model.notes.end(), plain.notes().begin(), plain.notes().end());
  for (const Expression& root : roots) {
    written.push_back(&root);
  }
  return {text.model.parameters, written, values};
}

Real probability_of(const Expression& written, const Weights& weights) {
  Real value = weights.value(written);
  if (sign(value) == -1 || sign(1 - value) == -1) {
    throw InputError({written.span, fmt::format("{} is not a probability", to_string(value)),
                      "a probability lies between 0 and 1"});
  }
  return value;
}

}  // namespace aggcheck
