#include "formulas/logic/problem.hpp"

#include <algorithm>
#include <cctype>
#include <set>

namespace aggcheck {

std::vector<PredicateId> predicates_in(const FormulaGraph& graph, Node formula) {
  std::set<PredicateId> found;
  for (const Node part : graph.parts(formula)) {
    if (graph.gate(part).kind == Gate::Kind::atom) {
      found.insert(graph.gate(part).predicate);
    }
  }
  return {found.begin(), found.end()};
}

Term name_new_member(Vocabulary& vocabulary, DomainId domain) {
  Population& population = vocabulary.populations.at(domain);
  std::string name = population.name + std::to_string(population.named.size() + 1);
  name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  while (std::ranges::find(population.named, name) != population.named.end()) {
    name += '_';
  }
  population.named.push_back(name);
  return {Term::Kind::constant, domain, static_cast<std::uint32_t>(population.named.size() - 1)};
}

Problem close_population(Problem problem, DomainId domain, std::uint64_t size) {
  while (problem.vocabulary.populations.at(domain).named.size() < size) {
    static_cast<void>(name_new_member(problem.vocabulary, domain));
  }
  problem.vocabulary.populations[domain].extent = Population::Extent::closed;
  return problem;
}

std::uint64_t least_size(const Population& population) {
  return std::max<std::uint64_t>(1, population.named.size());
}

}  // namespace aggcheck
