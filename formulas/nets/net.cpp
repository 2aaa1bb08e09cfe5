#include "formulas/nets/net.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/aggregators/point_value.hpp"

namespace aggcheck {

std::vector<NodeAtom> NetNode::inputs() const {
  std::vector<NodeAtom> atoms = parents;
  if (guard) {
    atoms.push_back(guard->atom);
  }
  return atoms;
}

Distribution NetNode::row_at(std::uint64_t n0, std::uint64_t n1) const {
  if (n0 + n1 == 0) {
    return fallback;
  }
  const std::optional<Real> value = aggregators::point_value(aggregator, n0, n1);
  if (!value) {
    throw BudgetExceeded(
        "aggregator",
        fmt::format("an aggregator has no one value that can be proved at (n0, n1) = ({}, {}){}",
                    n0, n1,
                    aggregator_has_parameters ? "; --set gives its parameters values" : ""));
  }
  const Real chance = settings.empty() ? *value : substitute(*value, settings);
  if (sign(chance) == -1 || sign(1 - chance) == -1) {
    throw InputError(
        {aggregator.span(),
         fmt::format("the aggregator is no probability at (n0, n1) = ({}, {})", n0, n1),
         "a probability lies between 0 and 1"});
  }
  return {1 - chance, chance};
}

std::pair<NodeAtom, Value> split_value(const NetNode& node, PredicateId relation,
                                       std::vector<Term> arguments) {
  Value value = 1;
  if (node.value_place) {
    value = arguments[*node.value_place].index;
    arguments.erase(arguments.begin() + static_cast<std::ptrdiff_t>(*node.value_place));
  }
  return {{relation, std::move(arguments)}, value};
}

std::string literal_text(const Vocabulary& vocabulary, const NetNode& node, const NodeAtom& atom,
                         Value value, const std::function<std::string(Term)>& name_of) {
  const Relation& relation = vocabulary.relations[atom.node];
  std::vector<std::string> names;
  std::ranges::transform(atom.arguments, std::back_inserter(names), name_of);
  if (node.value_place) {
    names.insert(names.begin() + static_cast<std::ptrdiff_t>(*node.value_place),
                 vocabulary.populations[relation.domains[*node.value_place]].named[value]);
  }
  const std::string head = (!node.value_place && value == 0 ? "!" : "") + relation.name;
  return names.empty() ? head : fmt::format("{}({})", head, fmt::join(names, ","));
}

}  // namespace aggcheck
