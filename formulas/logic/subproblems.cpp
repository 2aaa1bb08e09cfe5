#include "formulas/logic/subproblems.hpp"

#include <map>
#include <set>

namespace aggcheck {
namespace {

Node renumbered(const FormulaGraph& from, Node formula,
                const std::map<PredicateId, PredicateId>& numbers, FormulaGraph& to) {
  return to.copy(from, formula,
                 [&](const Gate& atom) { return to.atom(numbers.at(atom.predicate), atom.terms); });
}

Problem instantiate(const Problem& problem, const Index& index, Vocabulary vocabulary, Term member,
                    Budget& budget) {
  budget.spend(100 * (10 + problem.factors.size()));
  const auto graph = std::make_shared<FormulaGraph>();
  Problem result{.vocabulary = std::move(vocabulary), .graph = graph, .factors = problem.factors};
  for (std::size_t position = 0; position < result.factors.size(); ++position) {
    Factor& factor = result.factors[position];
    factor.formula = graph->copy(*problem.graph, factor.formula);
    if (const std::optional<Term>& chosen = index.chosen.at(position)) {
      factor.formula = graph->substitute(factor.formula, {*chosen}, {member}, budget);
      std::erase(factor.variables, *chosen);
    }
  }
  return result;
}

}  // namespace

std::set<PredicateId> predicates_of(const Problem& problem,
                                    const std::vector<std::size_t>& factors) {
  std::set<Node> formulas;
  std::set<PredicateId> found;
  for (const std::size_t position : factors) {
    const Node formula = problem.factors.at(position).formula;
    if (formulas.insert(formula).second) {
      const std::vector<PredicateId> predicates = predicates_in(*problem.graph, formula);
      found.insert(predicates.begin(), predicates.end());
    }
  }
  return found;
}

Problem problem_of(const Problem& problem, const Part& part) {
  const auto graph = std::make_shared<FormulaGraph>();
  Problem result{.vocabulary = {.populations = problem.vocabulary.populations,
                                .unsummed = problem.vocabulary.unsummed},
                 .graph = graph};
  const std::set<PredicateId> summed(part.summed.begin(), part.summed.end());
  std::map<PredicateId, PredicateId> numbers;
  std::vector<std::size_t> kept = part.factors;
  kept.insert(kept.end(), part.assumed.begin(), part.assumed.end());
  for (const PredicateId predicate : predicates_of(problem, kept)) {
    Relation relation = problem.vocabulary.relations[predicate];
    if (relation.role == Role::summed && !summed.contains(predicate)) {
      relation.role = problem.vocabulary.unsummed;
    }
    numbers.emplace(predicate, static_cast<PredicateId>(numbers.size()));
    result.vocabulary.relations.push_back(std::move(relation));
  }
  for (const std::size_t position : kept) {
    Factor factor = problem.factors[position];
    if (result.factors.size() >= part.factors.size()) {
      factor.use = Factor::Use::given;
    }
    factor.formula = renumbered(*problem.graph, factor.formula, numbers, *graph);
    result.factors.push_back(std::move(factor));
  }
  return result;
}

Problem support_of(const Problem& problem) {
  Problem result{
      .vocabulary = problem.vocabulary, .graph = problem.graph, .factors = problem.factors};
  std::erase_if(result.factors, [](const Factor& factor) { return factor.weight.has_value(); });
  for (Relation& relation : result.vocabulary.relations) {
    relation.role = relation.role == Role::summed ? Role::summed : Role::held;
  }
  result.vocabulary.unsummed = Role::held;
  return result;
}

std::vector<Problem> cases_of(const Problem& problem, const Index& index, Budget& budget) {
  std::vector<Problem> cases;
  const Population& population = problem.vocabulary.populations.at(index.domain);
  for (std::uint32_t named = 0; named < population.named.size(); ++named) {
    const Term member{Term::Kind::constant, index.domain, named};
    cases.push_back(instantiate(problem, index, problem.vocabulary, member, budget));
  }
  if (population.extent == Population::Extent::open) {
    Vocabulary wider = problem.vocabulary;
    const Term member = name_new_member(wider, index.domain);
    cases.push_back(instantiate(problem, index, std::move(wider), member, budget));
  }
  return cases;
}

}  // namespace aggcheck
