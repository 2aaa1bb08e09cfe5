#include "engine/pipeline/normalizer/renaming.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace aggcheck {
namespace {

using Hashes = std::unordered_map<std::uint32_t, std::uint64_t>;

bool is_individual(Term term) {
  return term.kind == Term::Kind::individual;
}

/// A hash of each gate that ignores which individuals it mentions and the order of its operands.
Hashes shapes_of(const FormulaGraph& graph, const std::vector<Node>& parts) {
  Hashes shapes;
  for (const Node part : parts) {
    const Gate& gate = graph.gate(part);
    std::uint64_t hash =
        mix(mix(static_cast<std::uint64_t>(gate.kind), gate.predicate), gate.bound);
    for (const Term term : gate.terms) {
      hash = mix(mix(hash, static_cast<std::uint64_t>(term.kind)),
                 is_individual(term) ? 0 : term.index);
    }
    std::uint64_t operands = 0;
    for (const Node operand : gate.operands) {
      operands += mix(shapes[operand.gate()], operand.negated() ? 1 : 0);
    }
    shapes[part.gate()] = mix(hash, operands);
  }
  return shapes;
}

/// For each individual, a hash of the paths from the root to its occurrences.
std::map<Term, std::uint64_t> roles_of(const FormulaGraph& graph, const std::vector<Node>& parts) {
  const Hashes shapes = shapes_of(graph, parts);
  Hashes paths;
  std::map<Term, std::uint64_t> roles;
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    const Gate& gate = graph.gate(*part);
    const std::uint64_t here = mix(paths[part->gate()], shapes.at(part->gate()));
    for (const Node operand : gate.operands) {
      paths[operand.gate()] += mix(here, operand.negated() ? 1 : 0);
    }
    for (std::size_t place = 0; place < gate.terms.size(); ++place) {
      if (is_individual(gate.terms[place])) {
        roles[gate.terms[place]] += mix(here, place);
      }
    }
  }
  return roles;
}

}  // namespace

Node rename_by_role(FormulaGraph& graph, Node formula, Budget& budget) {
  const auto is_later_individual = [](Term term) { return is_individual(term) && term.index > 0; };
  if (std::ranges::none_of(graph.gate(formula).free, is_later_individual)) {
    return formula;
  }
  const std::vector<Node> parts = graph.parts(formula);
  budget.spend(4 * parts.size());
  std::vector<std::tuple<DomainId, std::uint64_t, Term>> order;
  for (const auto& [individual, role] : roles_of(graph, parts)) {
    order.emplace_back(individual.domain, role, individual);
  }
  std::ranges::sort(order);
  std::map<DomainId, std::uint32_t> numbered;
  std::vector<Term> from;
  std::vector<Term> to;
  for (const auto& [domain, role, individual] : order) {
    const Term renamed{Term::Kind::individual, domain, numbered[domain]++};
    if (renamed != individual) {
      from.push_back(individual);
      to.push_back(renamed);
    }
  }
  return graph.substitute(formula, from, to, budget);
}

}  // namespace aggcheck
