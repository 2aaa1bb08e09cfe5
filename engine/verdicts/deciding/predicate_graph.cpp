#include "engine/verdicts/deciding/predicate_graph.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/connected_components.hpp>
#include <map>

namespace aggcheck {

PredicateGraph::PredicateGraph(const Problem& problem)
    : factors_of(problem.vocabulary.relations.size()) {
  std::map<Node, std::size_t> first_with;
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    const Node formula = problem.factors[position].formula;
    const auto [first, is_new] = first_with.try_emplace(formula, position);
    predicates_of.push_back(is_new ? predicates_in(*problem.graph, formula)
                                   : predicates_of[first->second]);
    for (const PredicateId predicate : predicates_of.back()) {
      factors_of[predicate].push_back(position);
    }
  }
}

std::vector<Part> independent_parts(const Problem& problem, const PredicateGraph& graph) {
  // The vertices are the factors, then the predicates.
  const std::size_t factors = problem.factors.size();
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> mentions(
      factors + graph.factors_of.size());
  for (std::size_t factor = 0; factor < factors; ++factor) {
    for (const PredicateId predicate : graph.predicates_of[factor]) {
      boost::add_edge(factor, factors + predicate, mentions);
    }
  }
  std::vector<std::size_t> component(boost::num_vertices(mentions));
  std::vector<Part> parts(boost::connected_components(mentions, component.data()));
  for (std::size_t factor = 0; factor < factors; ++factor) {
    parts[component[factor]].factors.push_back(factor);
  }
  for (PredicateId predicate = 0; predicate < graph.factors_of.size(); ++predicate) {
    if (problem.vocabulary.relations[predicate].role == Role::summed) {
      parts[component[factors + predicate]].summed.push_back(predicate);
    }
  }
  const auto is_given = [&](std::size_t factor) {
    return problem.factors[factor].use == Factor::Use::given;
  };
  std::erase_if(parts,
                [&](const Part& part) { return std::ranges::all_of(part.factors, is_given); });
  return parts;
}

}  // namespace aggcheck
