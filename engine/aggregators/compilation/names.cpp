#include "engine/aggregators/compilation/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <memory>

namespace aggcheck::aggregators {

FreshNames::FreshNames(const Model& model) {
  for (const Predicate& predicate : model.predicates) {
    take(predicate.name);
  }
  for (const Parameter& parameter : model.parameters) {
    take(parameter.name);
  }
  for (const Domain& domain : model.domains) {
    take(domain.name);
    for (const std::string& member : domain.constants) {
      take(member);
    }
  }
  const auto take_constants = [&](const Formula& formula) {
    for (const Argument& constant : named_constants(formula)) {
      take(constant.name);
    }
  };
  for (const Statement& statement : model.statements) {
    take_constants(statement.formula);
  }
  for (const SpecNode& node : model.specification) {
    for (const Formula* formula : formulas_in(node)) {
      take_constants(*formula);
    }
  }
}

std::function<std::string(std::size_t, const std::string&)> FreshNames::after(
    const std::string& child) {
  using Given = std::map<std::pair<std::size_t, std::string>, std::string>;
  return [this, child, given = std::make_shared<Given>()](std::size_t index,
                                                          const std::string& purpose) {
    const auto [entry, is_new] = given->try_emplace({index, purpose}, child + purpose);
    for (int number = 2; is_new && !take(entry->second); ++number) {
      entry->second = fmt::format("{}{}{}", child, purpose, number);
    }
    return entry->second;
  };
}

bool FreshNames::take(std::string name) {
  std::ranges::transform(name, name.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return taken_.insert(std::move(name)).second;
}

}  // namespace aggcheck::aggregators
