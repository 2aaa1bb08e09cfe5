#include "formulas/logic/ground_problem.hpp"

#include <algorithm>

#include "formulas/logic/leaves.hpp"
#include "formulas/logic/named_members.hpp"
#include "formulas/numbers/size_symbols.hpp"

namespace aggcheck {

std::vector<std::uint32_t> GroundProblem::atoms_in(Node formula, Budget& budget) const {
  const std::vector<Node> leaves = leaves_of(graph, formula, budget);
  std::vector<std::uint32_t> numbers;
  numbers.reserve(leaves.size());
  for (const Node leaf : leaves) {
    numbers.push_back(graph.gate(leaf).predicate);
  }
  return numbers;
}

GroundProblem ground_problem(const Problem& problem, Budget& budget) {
  const Problem expanded = expand_named_members(problem, budget);
  const Vocabulary& vocabulary = problem.vocabulary;
  GroundProblem ground{.factors = expanded.factors};
  std::map<const Gate*, PredicateId> numbers;
  const auto image = [&](const Gate& atom) {
    const auto [entry, is_new] = numbers.try_emplace(&atom, ground.atoms.size());
    if (is_new) {
      ground.atoms.push_back({.predicate = atom.predicate,
                              .arguments = atom.terms,
                              .role = vocabulary.relations[atom.predicate].role,
                              .name = atom_text(vocabulary, atom.predicate, atom.terms, "_")});
    }
    return ground.graph.atom(entry->second, {});
  };
  const auto is_quantified = [&](Node leaf) {
    return expanded.graph->gate(leaf).kind == Gate::Kind::at_least;
  };
  for (Factor& factor : ground.factors) {
    if (!factor.variables.empty() || (factor.weight && has_size(*factor.weight)) ||
        std::ranges::any_of(leaves_of(*expanded.graph, factor.formula, budget), is_quantified)) {
      throw OutsideFragment(factor.span, "a population is left open");
    }
    factor.formula = with_atoms(*expanded.graph, factor.formula, ground.graph, image, budget);
  }
  return ground;
}

}  // namespace aggcheck
