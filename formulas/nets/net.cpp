#include "formulas/nets/net.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace aggcheck {

std::vector<NodeAtom> NetNode::inputs() const {
  std::vector<NodeAtom> atoms = parents;
  if (guard) {
    atoms.push_back(guard->atom);
  }
  return atoms;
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
