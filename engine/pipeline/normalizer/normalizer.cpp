// Each grounding makes some variables equal to each other or to constants, and so belongs to
// exactly one partition, within which every equality has a known value. Likewise a quantifier's
// range is the disjoint union of what is in scope and all others, so its witnesses are counted in
// both and added. The groundings stay the same, and so does the weight of every world.
#include "engine/pipeline/normalizer/normalizer.hpp"

#include <algorithm>

#include "engine/pipeline/normalizer/renaming.hpp"
#include "formulas/invariant.hpp"

namespace aggcheck {
namespace {

Term next_individual(const Scope& scope, DomainId domain) {
  const auto held = std::ranges::count_if(scope, [&](Term term) {
    return term.kind == Term::Kind::individual && term.domain == domain;
  });
  return {Term::Kind::individual, domain, static_cast<std::uint32_t>(held)};
}

Scope with(Scope scope, Term individual) {
  scope.insert(std::ranges::upper_bound(scope, individual), individual);
  return scope;
}

}  // namespace

// The variable joins the block of something in scope, or starts a block of its own. Merging equal
// results after each variable is what avoids walking through all Bell(k) partitions.
Normalizer::Partitions Normalizer::place(const Partitions& partitions, Term variable,
                                         Node neutral) {
  Partitions placed;
  for (const auto& [partition, copies] : partitions) {
    const auto& [scope, formula] = partition;
    budget_.spend(8 * (1 + scope.size()));
    for (const Term held : scope) {
      if (held.domain == variable.domain) {
        placed[{scope, graph_.substitute(formula, {variable}, {held}, budget_)}] += copies;
      }
    }
    const Term fresh = next_individual(scope, variable.domain);
    placed[{with(scope, fresh), graph_.substitute(formula, {variable}, {fresh}, budget_)}] +=
        copies;
  }
  Partitions merged;
  for (const auto& [partition, copies] : placed) {
    const auto& [scope, formula] = partition;
    if (formula != neutral) {
      merged[{scope, rename_by_role(graph_, formula, budget_)}] += copies;
    }
  }
  return merged;
}

bool Normalizer::quantified(Node node) {
  const auto known = quantified_.find(node.gate());
  if (known != quantified_.end()) {
    return known->second;
  }
  const Gate& gate = graph_.gate(node);
  const bool result =
      gate.kind == Gate::Kind::at_least ||
      std::ranges::any_of(gate.operands, [&](Node part) { return quantified(part); });
  return quantified_[node.gate()] = result;
}

// Outside in: a copy in which the variable is replaced by something in scope keeps the old scope,
// while the copy for the other individuals has one more.
Node Normalizer::convert_quantifier(const Gate& gate, const Scope& scope) {
  const Term variable = gate.terms[0];
  const auto body_for = [&](Term term, const Scope& inner) {
    return convert(graph_.substitute(gate.operands[0], {variable}, {term}, budget_), inner);
  };
  std::vector<Node> members;
  for (const Term held : scope) {
    if (held.domain == variable.domain) {
      members.push_back(body_for(held, scope));
    }
  }
  const Term fresh = next_individual(scope, variable.domain);
  const Node body = body_for(fresh, with(scope, fresh));
  const auto others = [&](std::uint64_t bound) { return graph_.at_least(bound, fresh, body); };
  return graph_.at_least_among(gate.bound, members, others, budget_);
}

Node Normalizer::convert(Node node, const Scope& scope) {
  if (!quantified(node)) {
    return node;
  }
  budget_.spend(2 + scope.size() / 4);
  auto entry = converted_.find({node.positive(), scope});
  if (entry == converted_.end()) {
    const Gate& gate = graph_.gate(node);
    budget_.spend(8 + gate.operands.size());
    const Node result = gate.kind == Gate::Kind::at_least
                            ? convert_quantifier(gate, scope)
                            : graph_.rebuild(gate, [&](Node part) { return convert(part, scope); });
    entry = converted_.emplace(std::pair(node.positive(), scope), result).first;
  }
  return entry->second.negated_if(node.negated());
}

std::vector<DistinctFormula> Normalizer::normalize(Node formula, const std::vector<Term>& variables,
                                                   const Scope& constants, Node neutral) {
  Partitions partitions{{{constants, formula}, 1}};
  for (const Term variable : variables) {
    partitions = place(partitions, variable, neutral);
  }
  Partitions converted;
  for (const auto& [partition, copies] : partitions) {
    converted[{partition.first, convert(partition.second, partition.first)}] += copies;
  }
  std::vector<DistinctFormula> result;
  for (const auto& [partition, copies] : converted) {
    const std::vector<Term>& free = graph_.gate(partition.second).free;
    invariant(free.empty() || free.front().kind != Term::Kind::variable,
              "a distinct-individual formula has no free variable");
    if (partition.second != neutral) {
      result.push_back({.formula = partition.second, .scope = partition.first, .copies = copies});
    }
  }
  return result;
}

}  // namespace aggcheck
