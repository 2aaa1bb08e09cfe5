#include "engine/counting/bayes_nets/net_count.hpp"

#include "engine/counting/bayes_nets/net_factors.hpp"
#include "engine/counting/counter/shares.hpp"

namespace aggcheck {

ExactOrBall counted_marginal(const Net& net, const Query& query, const Sizes& sizes,
                             Counter& counter, Budget& budget) {
  Vocabulary vocabulary = net.vocabulary;
  std::vector<Term> arguments = name_individuals(vocabulary, query);
  const std::string& name = vocabulary.relations[query.predicate].name;
  const NameSet nodes = with_ancestors({name}, net.model.specification);
  Importer importer = importer_over(vocabulary, net.model, nodes);
  std::vector<Factor> factors = net_factors(net, nodes, sizes, importer, budget);
  factors.push_back(
      {.formula = importer.graph()->atom(importer.predicate(name), std::move(arguments))});
  Problem problem{.vocabulary = importer.vocabulary(),
                  .graph = importer.graph(),
                  .factors = std::move(factors)};
  // The worlds of a net weigh one together, so there is one.
  return chance_of_last({std::move(problem), sizes, {}}, counter, budget).value();
}

}  // namespace aggcheck
