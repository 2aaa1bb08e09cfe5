#include "formulas/logic/recursion.hpp"

#include <map>
#include <unordered_map>

namespace aggcheck {

std::vector<Term> rank_of(const Gate& atom, const std::vector<RankedPlace>& places) {
  std::vector<Term> rank;
  rank.reserve(places.size());
  for (const RankedPlace& ranked : places) {
    rank.push_back(atom.terms.at(ranked.place));
  }
  return rank;
}

Problem with_loops_cut(const Problem& problem, const Recursion& recursion, Budget& budget) {
  const auto graph = std::make_shared<FormulaGraph>();
  Problem result{.vocabulary = problem.vocabulary, .graph = graph, .factors = problem.factors};
  const std::vector<Relation>& relations = problem.vocabulary.relations;
  std::map<PredicateId, PredicateId> stand_ins;
  for (PredicateId predicate = 0; predicate < relations.size(); ++predicate) {
    if (relations[predicate].role == Role::summed) {
      stand_ins.emplace(predicate, result.vocabulary.relations.size());
      result.vocabulary.relations.push_back({.name = relations[predicate].name + "'",
                                             .domains = relations[predicate].domains,
                                             .role = problem.vocabulary.unsummed});
    }
  }
  for (std::size_t position = 0; position < result.factors.size(); ++position) {
    Factor& factor = result.factors[position];
    std::unordered_map<std::uint32_t, Node> copies;
    const auto image = [&](Node part) { return copies.at(part.gate()).negated_if(part.negated()); };
    for (const Node part : problem.graph->parts(factor.formula)) {
      budget.spend(8);
      const Gate& gate = problem.graph->gate(part);
      const bool is_cut = gate.kind == Gate::Kind::atom && stand_ins.contains(gate.predicate) &&
                          rank_of(gate, recursion.places) != recursion.heads.at(position);
      copies.emplace(part.gate(), is_cut ? graph->atom(stand_ins.at(gate.predicate), gate.terms)
                                         : graph->rebuild(gate, image));
    }
    factor.formula = image(factor.formula);
  }
  return result;
}

}  // namespace aggcheck
