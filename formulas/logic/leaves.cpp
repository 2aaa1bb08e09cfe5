#include "formulas/logic/leaves.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace aggcheck {
namespace {

bool is_connective(const Gate& gate) {
  return gate.kind == Gate::Kind::conjunction || gate.kind == Gate::Kind::equivalence;
}

}  // namespace

std::vector<Node> leaves_of(const FormulaGraph& graph, Node formula, Budget& budget) {
  std::vector<Node> leaves;
  std::unordered_set<std::uint32_t> seen;
  std::vector<Node> waiting{formula};
  while (!waiting.empty()) {
    const Node node = waiting.back().positive();
    waiting.pop_back();
    budget.spend();
    const Gate& gate = graph.gate(node);
    if (!is_connective(gate) && gate.kind != Gate::Kind::truth) {
      leaves.push_back(node);
    } else if (seen.insert(node.gate()).second) {
      waiting.insert(waiting.end(), gate.operands.begin(), gate.operands.end());
    }
  }
  std::ranges::sort(leaves);
  leaves.erase(std::unique(leaves.begin(), leaves.end()), leaves.end());
  return leaves;
}

Node with_values(FormulaGraph& graph, Node formula,
                 const std::function<std::optional<bool>(Node)>& value_of, Budget& budget) {
  std::unordered_map<std::uint32_t, Node> done;
  const std::function<Node(Node)> image = [&](Node node) {
    budget.spend();
    const Gate& gate = graph.gate(node);
    if (gate.kind == Gate::Kind::truth) {
      return node;
    }
    if (!is_connective(gate)) {
      const std::optional<bool> value = value_of(node.positive());
      return value ? Node::truth(*value != node.negated()) : node;
    }
    auto entry = done.find(node.gate());
    if (entry == done.end()) {
      budget.spend(2);
      entry = done.emplace(node.gate(), graph.rebuild(gate, image)).first;
    }
    return entry->second.negated_if(node.negated());
  };
  return image(formula);
}

Node with_value(FormulaGraph& graph, Node formula, Node leaf, bool value, Budget& budget) {
  const auto value_of = [&](Node other) {
    return other == leaf ? std::optional(value) : std::nullopt;
  };
  return with_values(graph, formula, value_of, budget);
}

Node with_atoms(const FormulaGraph& from, Node formula, FormulaGraph& to,
                const std::function<Node(const Gate&)>& image_of, Budget& budget) {
  std::unordered_map<std::uint32_t, Node> copies;
  const auto image = [&](Node part) { return copies.at(part.gate()).negated_if(part.negated()); };
  for (const Node part : from.parts(formula)) {
    const Gate& gate = from.gate(part);
    budget.spend(4 + gate.operands.size());
    copies.emplace(part.gate(),
                   gate.kind == Gate::Kind::atom ? image_of(gate) : to.rebuild(gate, image));
  }
  return image(formula);
}

}  // namespace aggcheck
