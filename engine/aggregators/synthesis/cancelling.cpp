// The groundings of `f ^ !p` are those of `f` less those of `f ^ p`. With that, the log of g
// becomes a sum over conjunctions in which no conjunct with a varied predicate is negated. If all
// the terms with such a conjunct then cancel, g does not change with the varied atoms.
#include "engine/aggregators/synthesis/cancelling.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "formulas/numbers/zero_test.hpp"

namespace aggcheck::aggregators {
namespace {

/// The weight of each set of conjuncts, grounded over some variables.
using ConjunctionWeights = std::map<std::pair<std::set<Node>, std::vector<Term>>, Real>;

std::set<Node> conjunct_nodes(const FormulaGraph& graph, Node formula) {
  const Gate& gate = graph.gate(formula);
  if (gate.kind == Gate::Kind::conjunction && !formula.negated()) {
    return {gate.operands.begin(), gate.operands.end()};
  }
  return formula == Node::truth(true) ? std::set<Node>() : std::set{formula};
}

void add_to_conjunction(ConjunctionWeights& weights,
                        const ConjunctionWeights::key_type& conjunction, const Real& weight) {
  const auto entry = weights.try_emplace(conjunction).first;
  entry->second = entry->second + weight;
  if (entry->second == Real()) {
    weights.erase(entry);
  }
}

void remove_negation(ConjunctionWeights& weights, Node conjunct, Budget& budget) {
  budget.spend(weights.size());
  ConjunctionWeights negative;
  std::ranges::copy_if(weights, std::inserter(negative, negative.end()),
                       [&](const auto& term) { return term.first.first.contains(!conjunct); });
  budget.spend(100 * negative.size());
  for (const auto& [conjunction, weight] : negative) {
    weights.erase(conjunction);
    auto rest = conjunction;
    rest.first.erase(!conjunct);
    add_to_conjunction(weights, rest, weight);
    rest.first.insert(conjunct);
    add_to_conjunction(weights, rest, -weight);
  }
}

}  // namespace

bool varied_atoms_cancel(const Problem& problem, Budget& budget) {
  const std::vector<Relation>& relations = problem.vocabulary.relations;
  ConjunctionWeights weights;
  std::set<Node> varied;
  for (const Factor& factor : problem.factors) {
    if (factor.use == Factor::Use::given) {
      continue;
    }
    if (factor.use != Factor::Use::weighed || !factor.weight) {
      return false;
    }
    const std::set<Node> conjuncts = conjunct_nodes(*problem.graph, factor.formula);
    for (const Node conjunct : conjuncts) {
      for (const PredicateId predicate : predicates_in(*problem.graph, conjunct)) {
        if (relations[predicate].role != Role::held) {
          varied.insert(conjunct.positive());
        }
      }
    }
    add_to_conjunction(weights, {conjuncts, factor.variables}, *factor.weight);
  }
  for (auto conjunct = varied.rbegin(); conjunct != varied.rend(); ++conjunct) {
    remove_negation(weights, *conjunct, budget);
  }
  const auto is_varied = [&](Node conjunct) { return varied.contains(conjunct.positive()); };
  return std::ranges::all_of(weights, [&](const auto& term) {
    return std::ranges::none_of(term.first.first, is_varied) || is_zero(term.second) == Answer::yes;
  });
}

}  // namespace aggcheck::aggregators
