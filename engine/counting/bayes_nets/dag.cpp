#include "engine/counting/bayes_nets/dag.hpp"

#include <set>

namespace aggcheck {

std::vector<PredicateId> ancestry(const Net& net, PredicateId node) {
  std::vector<PredicateId> found{node};
  std::set<PredicateId> seen{node};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const NodeAtom& input : net.nodes[found[next]].inputs()) {
      if (seen.insert(input.node).second) {
        found.push_back(input.node);
      }
    }
  }
  return found;
}

}  // namespace aggcheck
