// A population is the disjoint union of its named members and the unnamed ones, of which a closed
// population has none. So the groundings of a free variable are those at each name and those over
// the rest, and the witnesses of a quantifier are counted in the two parts and added. A variable
// that is left differs from every constant. Each grounding is kept once, so every world keeps its
// weight.
#include "formulas/logic/named_members.hpp"

#include "formulas/invariant.hpp"

#include <algorithm>
#include <map>

namespace aggcheck {
namespace {

/// A formula, and the free variables that are left to the unnamed individuals.
using Instance = std::pair<Node, std::vector<Term>>;

class Expansion {
 public:
  Expansion(const Vocabulary& vocabulary, FormulaGraph& graph, Budget& budget)
      : vocabulary_(vocabulary), graph_(graph), budget_(budget) {}

  /// The instances of a formula over `variables`, each with the number of times that it arises.
  std::map<Instance, Integer> instances(Node formula, const std::vector<Term>& variables) {
    std::map<Instance, Integer> current{{{formula, {}}, 1}};
    for (const Term& variable : variables) {
      std::map<Instance, Integer> next;
      for (const auto& [instance, times] : current) {
        for (const Node named : for_each_named(instance.first, variable)) {
          next[{named, instance.second}] += times;
        }
        if (is_open(variable)) {
          Instance unnamed = instance;
          unnamed.second.push_back(variable);
          next[unnamed] += times;
        }
      }
      current = std::move(next);
    }
    return current;
  }

  /// Expands the quantifiers of a formula whose free variables hold unnamed individuals.
  Node expand(Node node) {
    auto entry = expanded_.find(node.gate());
    if (entry == expanded_.end()) {
      entry = expanded_.emplace(node.gate(), expand_gate(graph_.gate(node))).first;
    }
    return entry->second.negated_if(node.negated());
  }

 private:
  [[nodiscard]] bool is_open(Term variable) const {
    return vocabulary_.populations[variable.domain].extent == Population::Extent::open;
  }

  std::vector<Node> for_each_named(Node formula, Term variable) {
    std::vector<Node> copies;
    const std::size_t count = vocabulary_.populations[variable.domain].named.size();
    budget_.spend(8 * count);
    for (std::uint32_t index = 0; index < count; ++index) {
      const Term constant{Term::Kind::constant, variable.domain, index};
      copies.push_back(graph_.substitute(formula, {variable}, {constant}, budget_));
    }
    return copies;
  }

  Node expand_gate(const Gate& gate) {
    budget_.spend(4 + gate.operands.size());
    invariant(gate.free.empty() || gate.free.back().kind != Term::Kind::individual,
              "members are expanded before variables become distinct individuals");
    if (gate.kind == Gate::Kind::equality && gate.terms[1].kind == Term::Kind::constant) {
      return Node::truth(false);
    }
    if (gate.kind != Gate::Kind::at_least) {
      return graph_.rebuild(gate, [&](Node part) { return expand(part); });
    }
    const Term variable = gate.terms[0];
    std::vector<Node> members = for_each_named(gate.operands[0], variable);
    for (Node& member : members) {
      member = expand(member);
    }
    const Node body = is_open(variable) ? expand(gate.operands[0]) : Node::truth(false);
    const auto unnamed = [&](std::uint64_t bound) {
      return graph_.at_least(bound, variable, body);
    };
    return graph_.at_least_among(gate.bound, members, unnamed, budget_);
  }

  const Vocabulary& vocabulary_;
  FormulaGraph& graph_;
  Budget& budget_;
  std::unordered_map<std::uint32_t, Node> expanded_;
};

/// Collects factors, adding up the weights of those that are otherwise equal.
class MergedFactors {
 public:
  void add(const Factor& factor) {
    const Key key{factor.use, factor.count, factor.weight.has_value(), factor.formula,
                  factor.variables};
    const auto [entry, is_new] = positions_.try_emplace(key, factors_.size());
    if (is_new) {
      factors_.push_back(factor);
      weights_.emplace_back();
    }
    if (factor.weight) {
      weights_[entry->second].push_back(*factor.weight);
    }
  }

  [[nodiscard]] std::vector<Factor> take() && {
    for (std::size_t index = 0; index < factors_.size(); ++index) {
      if (factors_[index].weight) {
        factors_[index].weight = sum(weights_[index]);
      }
    }
    return std::move(factors_);
  }

 private:
  using Key = std::tuple<Factor::Use, std::size_t, bool, Node, std::vector<Term>>;

  std::map<Key, std::size_t> positions_;
  std::vector<Factor> factors_;
  std::vector<std::vector<Real>> weights_;
};

Factor observation(const Vocabulary& vocabulary, PredicateId predicate, FormulaGraph& graph) {
  Factor factor{.weight = Real()};
  for (const DomainId domain : vocabulary.relations.at(predicate).domains) {
    const auto index = static_cast<std::uint32_t>(factor.variables.size());
    factor.variables.push_back({Term::Kind::variable, domain, index});
  }
  factor.formula = graph.atom(predicate, factor.variables);
  return factor;
}

/// The problem's factors in `graph`. Those that relate the most predicates come first: features
/// are numbered as they are met, and decision diagrams stay small when related ones are close.
std::vector<Factor> copy_factors(const Problem& problem, FormulaGraph& graph) {
  MergedFactors merged;
  for (const Factor& factor : problem.factors) {
    merged.add(factor);
  }
  std::multimap<std::size_t, Factor, std::greater<>> by_width;
  for (Factor& factor : std::move(merged).take()) {
    const std::size_t width = predicates_in(*problem.graph, factor.formula).size();
    by_width.emplace(width, std::move(factor));
  }
  std::vector<Factor> factors;
  for (auto& [width, factor] : by_width) {
    factor.formula = graph.copy(*problem.graph, factor.formula);
    factors.push_back(std::move(factor));
  }
  for (const PredicateId predicate : problem.observed) {
    factors.push_back(observation(problem.vocabulary, predicate, graph));
  }
  return factors;
}

}  // namespace

Problem expand_named_members(const Problem& problem, Budget& budget) {
  const auto graph = std::make_shared<FormulaGraph>();
  Expansion expansion(problem.vocabulary, *graph, budget);
  MergedFactors merged;
  for (const Factor& factor : copy_factors(problem, *graph)) {
    for (const auto& [instance, times] : expansion.instances(factor.formula, factor.variables)) {
      Factor part = factor;
      part.formula = expansion.expand(instance.first);
      part.variables = instance.second;
      if (factor.weight) {
        part.weight = *factor.weight * Real(times);
      }
      // A soft formula that is never true, or a hard one that always is, is no factor at all.
      if (part.formula != Node::truth(!factor.weight)) {
        merged.add(part);
      }
    }
  }
  return {.vocabulary = problem.vocabulary, .graph = graph, .factors = std::move(merged).take()};
}

}  // namespace aggcheck
