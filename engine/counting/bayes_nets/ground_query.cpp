#include "engine/counting/bayes_nets/ground_query.hpp"

#include "engine/counting/bayes_nets/dag.hpp"
#include "engine/verdicts/deciding/attempt.hpp"

namespace aggcheck {

GroundQuery::GroundQuery(const Net& net, const Query& query) : vocabulary(net.vocabulary) {
  std::tie(atom, value) =
      split_value(net.nodes[query.predicate], query.predicate, name_individuals(vocabulary, query));
}

Vocabulary with_closed(Vocabulary vocabulary, const KnownSizes& closed) {
  return at_sizes({.vocabulary = std::move(vocabulary)}, closed).vocabulary;
}

std::set<DomainId> aggregated_populations(const Net& net, const Query& query) {
  std::set<DomainId> domains;
  for (const PredicateId ancestor : ancestry(net, query.predicate)) {
    const NetNode& node = net.nodes[ancestor];
    for (std::size_t index = node.arity; index < node.variables.size(); ++index) {
      const DomainId domain = node.variables[index].domain;
      if (net.vocabulary.populations[domain].extent == Population::Extent::open) {
        domains.insert(domain);
      }
    }
  }
  return domains;
}

}  // namespace aggcheck
