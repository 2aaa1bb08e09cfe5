#include "engine/counting/counter/difficulty.hpp"

#include <algorithm>

namespace aggcheck {

Difficulty difficulty_of(const Factor& factor, const FormulaGraph& graph, const Sizes& sizes,
                         const std::set<DomainId>& grounded) {
  Difficulty found;
  const auto note = [&](const std::vector<Term>& terms) {
    std::size_t width = 0;
    double groundings = 1;
    for (const Term term : terms) {
      if (term.kind != Term::Kind::constant && grounded.contains(term.domain)) {
        groundings *= static_cast<double>(sizes[term.domain]);
      } else if (term.kind != Term::Kind::constant) {
        found.ranged_over.insert(term.domain);
        ++width;
      }
    }
    found.width = std::max(found.width, width);
    found.groundings = std::max(found.groundings, groundings);
  };
  note(factor.variables);
  for (const Node part : graph.parts(factor.formula)) {
    ++found.gates;
    if (const Gate& gate = graph.gate(part); gate.kind == Gate::Kind::at_least) {
      std::vector<Term> terms = gate.free;
      terms.push_back(gate.terms[0]);
      note(terms);
      found.largest_bound = std::max(found.largest_bound, gate.bound);
      if (gate.bound > 1 && !grounded.contains(gate.terms[0].domain)) {
        found.counted.insert(gate.terms[0].domain);
      }
    }
  }
  return found;
}

}  // namespace aggcheck
