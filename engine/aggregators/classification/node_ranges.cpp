#include "engine/aggregators/classification/node_ranges.hpp"

#include <set>

#include "engine/aggregators/classification/range.hpp"
#include "engine/algebra/affordable.hpp"
#include "formulas/aggregators/nodes.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {

bool check_specification(const Specification& specification, const Weights& weights,
                         Budget& budget) {
  using aggregators::Tree;
  bool proved = true;
  std::set<std::pair<std::string, bool>> checked;
  for (const SpecNode& node : specification) {
    const auto* aggregator = std::get_if<NodeAggregator>(&node.law);
    if (aggregator == nullptr ||
        !checked.emplace(to_string(aggregator->probability), node.counted.empty()).second) {
      continue;
    }
    Tree tree = aggregator_of(node, weights);
    // A node that counts no variable has one instance.
    if (node.counted.empty()) {
      const Tree at_one = if_less(Tree(Real(1)), Tree(Tree::Kind::n), Tree(), tree);
      tree = Tree(Tree::Kind::sum, {at_one}, tree.span());
    }
    const auto check = [&](Budget& share) { return aggregators::check_range(tree, share); };
    proved = if_affordable(budget, Budget::default_steps / 10, check).value_or(false) && proved;
  }
  return proved;
}

}  // namespace aggcheck
