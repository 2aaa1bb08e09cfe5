#include "formulas/questions/one_parent.hpp"

#include <algorithm>
#include <set>

#include "formulas/logic/subproblems.hpp"
#include "formulas/questions/roles.hpp"

namespace aggcheck {
namespace {

/// Whether every term of the factor is a variable of the domain.
bool speaks_only_of(const FormulaGraph& graph, const Factor& factor, DomainId domain) {
  const auto fits = [&](Term term) {
    return term.kind == Term::Kind::variable && term.domain == domain;
  };
  const auto gate_fits = [&](Node part) {
    return std::ranges::all_of(graph.gate(part).terms, fits);
  };
  return std::ranges::all_of(factor.variables, fits) &&
         std::ranges::all_of(graph.parts(factor.formula), gate_fits);
}

/// A constant counts even where it simplifies away, since it makes the population larger.
bool addition_names_a_member(const PosedQuestion& posed) {
  const AddedPredicates added{posed.children, posed.hidden};
  const std::vector<Statement>& statements = posed.models[0].statements;
  for (std::size_t line = 0; line < statements.size(); ++line) {
    if (!named_constants(statements[line].formula).empty() && !is_in_base(posed, added, line)) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::optional<Problem> one_parent_problem(const PosedQuestion& posed) {
  const Problem& problem = posed.problem;
  const std::vector<Relation>& relations = problem.vocabulary.relations;
  if (posed.question.kind != Question::Kind::dependence || posed.children.size() != 1 ||
      !posed.hidden.empty()) {
    return std::nullopt;
  }
  std::vector<std::size_t> added;
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    if (problem.factors[position].use == Factor::Use::weighed) {
      added.push_back(position);
    }
  }
  const auto child = static_cast<PredicateId>(
      std::ranges::find(relations, Role::summed, &Relation::role) - relations.begin());
  std::set<PredicateId> parents = predicates_of(problem, added);
  parents.erase(child);
  if (parents.empty() && relations.size() == 2) {
    parents.insert(1 - child);
  }
  if (parents.size() != 1 || !relations[child].domains.empty() ||
      relations[*parents.begin()].domains.size() != 1) {
    return std::nullopt;
  }
  const DomainId domain = relations[*parents.begin()].domains[0];
  Problem result{.vocabulary = problem.vocabulary,
                 .graph = problem.graph,
                 .observed = {child, *parents.begin()}};
  for (const std::size_t position : added) {
    if (!speaks_only_of(*problem.graph, problem.factors[position], domain)) {
      return std::nullopt;
    }
    result.factors.push_back(problem.factors[position]);
  }
  std::map<DomainId, Real> other_sizes = sizes_in_weights(result.vocabulary, result.factors);
  other_sizes.erase(domain);
  if (!other_sizes.empty()) {
    return std::nullopt;
  }
  Population& population = result.vocabulary.populations[domain];
  if (population.extent != Population::Extent::open || addition_names_a_member(posed)) {
    return std::nullopt;
  }
  // Only the base can have named these, and it plays no part.
  population.named.clear();
  return result;
}

bool is_whole(const Problem& addition, const Problem& problem) {
  return addition.factors.size() == problem.factors.size() &&
         std::ranges::equal(addition.vocabulary.populations, problem.vocabulary.populations, {},
                            &Population::named, &Population::named);
}

}  // namespace aggcheck
