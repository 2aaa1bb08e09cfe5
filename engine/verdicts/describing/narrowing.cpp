#include "engine/verdicts/describing/narrowing.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "engine/counting/counter/lifted.hpp"
#include "formulas/logic/leaves.hpp"
#include "formulas/logic/named_members.hpp"

namespace aggcheck::describing {
namespace {

bool is_ground_atom(const Gate& gate) {
  const auto is_constant = [](Term term) { return term.kind == Term::Kind::constant; };
  return gate.kind == Gate::Kind::atom && std::ranges::all_of(gate.terms, is_constant);
}

/// What one factor of an expanded problem speaks of.
struct Mentions {
  /// The gates of its summed ground atoms, and those of the child among them.
  std::vector<std::uint32_t> summed;
  std::vector<std::vector<Term>> children;
  bool has_unnamed = false;
};

Mentions mentions_of(const Problem& problem, const Factor& factor, PredicateId child) {
  Mentions found{.has_unnamed = !factor.variables.empty()};
  for (const Node part : problem.graph->parts(factor.formula)) {
    const Gate& gate = problem.graph->gate(part);
    found.has_unnamed = found.has_unnamed || gate.kind == Gate::Kind::at_least;
    if (is_ground_atom(gate) && problem.vocabulary.relations[gate.predicate].role == Role::summed) {
      found.summed.push_back(part.gate());
      if (gate.predicate == child) {
        found.children.push_back(gate.terms);
      }
    }
  }
  return found;
}

}  // namespace

std::vector<Feature> ground_atoms_of(const Problem& problem) {
  std::vector<Feature> atoms;
  for (const Node node : gates_of(problem)) {
    const Gate& gate = problem.graph->gate(node);
    if (is_ground_atom(gate)) {
      atoms.push_back({.predicate = gate.predicate, .arguments = gate.terms});
    }
  }
  return atoms;
}

Problem with_exclusive(const Problem& problem, const std::vector<std::vector<Feature>>& groups,
                       Budget& budget) {
  const auto graph = std::make_shared<FormulaGraph>();
  std::map<Node, Node> alone;
  for (const std::vector<Feature>& group : groups) {
    budget.spend(group.size() * group.size());
    std::vector<Node> literals;
    literals.reserve(group.size());
    for (const Feature& atom : group) {
      literals.push_back(!graph->atom(atom.predicate, atom.arguments));
    }
    for (Node& literal : literals) {
      literal = !literal;
      alone.emplace(literal, graph->conjunction(literals));
      literal = !literal;
    }
  }
  const auto image = [&](const Gate& gate) {
    const Node atom = graph->atom(gate.predicate, gate.terms);
    return alone.contains(atom) ? alone.at(atom) : atom;
  };
  Problem result = problem;
  result.graph = graph;
  for (Factor& factor : result.factors) {
    factor.formula = factor.weight
                         ? with_atoms(*problem.graph, factor.formula, *graph, image, budget)
                         : graph->copy(*problem.graph, factor.formula);
  }
  return result;
}

std::optional<std::vector<Problem>> named_parts(const Problem& problem, PredicateId child,
                                                Budget& budget) {
  const Problem expanded = expand_named_members(problem, budget);
  std::vector<Mentions> mentions;
  std::vector<std::vector<std::uint32_t>> keys;
  for (const Factor& factor : expanded.factors) {
    mentions.push_back(mentions_of(expanded, factor, child));
    keys.push_back(mentions.back().summed);
  }
  // By the arguments of one of their atoms, so that the members keep their order.
  std::map<std::vector<Term>, std::vector<std::size_t>> parts;
  for (const std::vector<std::size_t>& linked : linked_classes(keys)) {
    const auto with_child = std::ranges::find_if(
        linked, [&](std::size_t factor) { return !mentions[factor].children.empty(); });
    if (with_child == linked.end()) {
      continue;
    }
    if (std::ranges::any_of(linked, [&](std::size_t of) { return mentions[of].has_unnamed; })) {
      return std::nullopt;
    }
    parts.emplace(mentions[*with_child].children[0], linked);
  }
  std::uint64_t names = 0;
  for (const Population& population : expanded.vocabulary.populations) {
    names += population.named.size();
  }
  // Each part has a vocabulary of its own.
  budget.spend(4 * names * parts.size());
  std::vector<Problem> result;
  for (const auto& [arguments, factors] : parts) {
    result.push_back({.vocabulary = expanded.vocabulary, .graph = expanded.graph});
    for (const std::size_t factor : factors) {
      result.back().factors.push_back(expanded.factors[factor]);
    }
  }
  return result;
}

}  // namespace aggcheck::describing
