// After the expansion no variable holds a named member. So each ground atom belongs to at most one
// of the new predicates, and those that belong to none only multiply g by a power of two.
#include "formulas/logic/separate_names.hpp"

#include <algorithm>
#include <map>

#include "formulas/logic/leaves.hpp"
#include "formulas/logic/named_members.hpp"
#include "formulas/logic/unary_form.hpp"

namespace aggcheck {
namespace {

/// A predicate and its arguments, in which all variables have the index zero.
using AtomShape = std::pair<PredicateId, std::vector<Term>>;

AtomShape shape_of(const Gate& atom) {
  AtomShape shape(atom.predicate, atom.terms);
  for (Term& term : shape.second) {
    term.index = term.kind == Term::Kind::variable ? 0 : term.index;
  }
  return shape;
}

std::vector<Term> variables_among(std::vector<Term> terms) {
  std::erase_if(terms, [](Term term) { return term.kind != Term::Kind::variable; });
  return terms;
}

Relation relation_for(const AtomShape& shape, const Vocabulary& vocabulary) {
  const auto& [predicate, arguments] = shape;
  Relation relation = vocabulary.relations[predicate];
  relation.domains.clear();
  for (const Term variable : variables_among(arguments)) {
    relation.domains.push_back(variable.domain);
  }
  if (relation.domains.size() < arguments.size()) {
    relation.name = atom_text(vocabulary, predicate, arguments, "_");
  }
  return relation;
}

}  // namespace

Problem with_names_apart(const Problem& problem, Budget& budget) {
  const Problem expanded = expand_named_members(problem, budget);
  std::map<AtomShape, PredicateId> numbers;
  for (const Factor& factor : expanded.factors) {
    for (const Node node : expanded.graph->parts(factor.formula)) {
      if (expanded.graph->gate(node).kind == Gate::Kind::atom) {
        numbers.try_emplace(shape_of(expanded.graph->gate(node)));
      }
    }
  }
  const auto graph = std::make_shared<FormulaGraph>();
  Problem result{.vocabulary = {.unsummed = problem.vocabulary.unsummed},
                 .graph = graph,
                 .factors = expanded.factors};
  for (const Population& population : problem.vocabulary.populations) {
    result.vocabulary.populations.push_back(
        {.name = population.name,
         .extent = population.extent,
         .least = least_size(population) - population.named.size()});
  }
  for (auto& [shape, number] : numbers) {
    number = result.vocabulary.relations.size();
    result.vocabulary.relations.push_back(relation_for(shape, problem.vocabulary));
  }
  const auto image = [&](const Gate& atom) {
    return graph->atom(numbers.at(shape_of(atom)), variables_among(atom.terms));
  };
  for (Factor& factor : result.factors) {
    factor.formula = with_atoms(*expanded.graph, factor.formula, *graph, image, budget);
  }
  return result;
}

}  // namespace aggcheck
