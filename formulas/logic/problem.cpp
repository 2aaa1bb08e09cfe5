#include "formulas/logic/problem.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "formulas/numbers/size_symbols.hpp"
#include "formulas/syntax/size_names.hpp"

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
  const Population& population = problem.vocabulary.populations.at(domain);
  if (size < population.least) {
    throw BudgetExceeded("size weights", "a weight is not finite at a size that is needed");
  }
  const Valuation number{{size_name(population.name), Integer(size)}};
  for (Factor& factor : problem.factors) {
    if (factor.weight && has_size(*factor.weight)) {
      factor.weight = substitute(*factor.weight, number);
    }
  }
  while (problem.vocabulary.populations.at(domain).named.size() < size) {
    static_cast<void>(name_new_member(problem.vocabulary, domain));
  }
  problem.vocabulary.populations[domain].extent = Population::Extent::closed;
  return problem;
}

std::map<DomainId, Real> sizes_in_weights(const Vocabulary& vocabulary,
                                          const std::vector<Factor>& factors) {
  std::map<std::string, Real> symbols;
  for (const Factor& factor : factors) {
    symbols.merge(size_symbols(factor.weight.value_or(Real())));
  }
  std::map<DomainId, Real> sizes;
  for (DomainId domain = 0; domain < vocabulary.populations.size(); ++domain) {
    if (const auto found = symbols.find(vocabulary.populations[domain].name);
        found != symbols.end()) {
      sizes.emplace(domain, found->second);
    }
  }
  return sizes;
}

std::uint64_t least_size(const Population& population) {
  return std::max<std::uint64_t>(population.least, population.named.size());
}

std::set<Node> gates_of(const Problem& problem) {
  std::set<Node> gates;
  for (const Factor& factor : problem.factors) {
    const std::vector<Node> parts = problem.graph->parts(factor.formula);
    gates.insert(parts.begin(), parts.end());
  }
  return gates;
}

bool weights_have_parameters(const Problem& problem) {
  return std::ranges::any_of(problem.factors, [](const Factor& factor) {
    return factor.weight && factor.weight->has_parameters();
  });
}

}  // namespace aggcheck
