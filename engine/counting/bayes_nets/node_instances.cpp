#include "engine/counting/bayes_nets/node_instances.hpp"

namespace aggcheck {

std::vector<Instance> instances_of(
    const NetNode& node, const NodeAtom& atom,
    const std::function<std::vector<Term>(const Instance&, DomainId)>& members, Budget& budget) {
  std::vector<Instance> instances{atom.arguments};
  for (std::size_t index = node.arity; index < node.variables.size(); ++index) {
    std::vector<Instance> longer;
    for (const Instance& instance : instances) {
      for (const Term member : members(instance, node.variables[index].domain)) {
        budget.spend(4 + index);
        longer.push_back(instance);
        longer.back().push_back(member);
      }
    }
    instances = std::move(longer);
  }
  return instances;
}

NodeAtom instantiated(const NodeAtom& atom, const Instance& instance) {
  NodeAtom result = atom;
  for (Term& term : result.arguments) {
    term = term.kind == Term::Kind::variable ? instance[term.index] : term;
  }
  return result;
}

std::vector<Term> named_members(const Vocabulary& vocabulary, DomainId domain) {
  std::vector<Term> members;
  for (std::uint32_t index = 0; index < vocabulary.populations[domain].named.size(); ++index) {
    members.push_back({Term::Kind::constant, domain, index});
  }
  return members;
}

}  // namespace aggcheck
