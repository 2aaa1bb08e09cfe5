#include "proofs/kernel/small_worlds.hpp"

#include <algorithm>

namespace aggcheck::proofs {
namespace {

/// Whether at least `bound` of the values are true.
Truth at_least_true(std::uint64_t bound, const std::vector<Truth>& values) {
  const auto sure = static_cast<std::uint64_t>(std::ranges::count(values, Truth(true)));
  const auto open = static_cast<std::uint64_t>(std::ranges::count(values, Truth()));
  return sure < bound && sure + open >= bound ? Truth() : Truth(sure >= bound);
}

Truth truth_of_gate(const SmallWorld& world, const Gate& gate, const Holding& holding,
                    Budget& budget) {
  std::vector<Truth> values;
  switch (gate.kind) {
    case Gate::Kind::truth:
      return true;
    case Gate::Kind::atom:
      return world.atoms(gate, holding);
    case Gate::Kind::equality:
      return holding.contains(gate.terms[0]) && holding.contains(gate.terms[1])
                 ? Truth(holding.at(gate.terms[0]) == holding.at(gate.terms[1]))
                 : Truth();
    case Gate::Kind::at_least: {
      const auto record = [&](const Holding& inner) {
        values.push_back(truth_in(world, gate.operands[0], inner, budget));
        return true;
      };
      const bool is_known = world.sizes.contains(gate.terms[0].domain) &&
                            for_all_holdings(gate.terms, world.sizes, holding, record);
      return is_known ? at_least_true(gate.bound, values) : Truth();
    }
    case Gate::Kind::conjunction:
    case Gate::Kind::equivalence:
      break;
  }
  for (const Node operand : gate.operands) {
    values.push_back(truth_in(world, operand, holding, budget));
  }
  if (gate.kind == Gate::Kind::conjunction) {
    return at_least_true(values.size(), values);
  }
  return values[0].has_value() && values[1].has_value() ? Truth(values[0] == values[1]) : Truth();
}

/// Adds the individuals that it takes to show the formula false. Fails if there is no such bound.
bool add_witnesses(const FormulaGraph& graph, Node formula, std::size_t copies,
                   std::map<DomainId, std::size_t>& needed, Budget& budget) {
  // No world that is much larger could be gone through.
  constexpr std::size_t most_witnesses = 64;
  budget.spend();
  const Gate& gate = graph.gate(formula);
  if (gate.kind == Gate::Kind::at_least) {
    std::size_t& count = needed[gate.terms[0].domain];
    count += copies * gate.bound;
    return formula.negated() && count <= most_witnesses &&
           add_witnesses(graph, !gate.operands[0], copies * gate.bound, needed, budget);
  }
  return std::ranges::all_of(gate.operands, [&](Node operand) {
    // Under an equivalence an operand counts in both directions.
    return add_witnesses(graph, operand.negated_if(formula.negated()), copies, needed, budget) &&
           (gate.kind != Gate::Kind::equivalence ||
            add_witnesses(graph, operand.negated_if(!formula.negated()), copies, needed, budget));
  });
}

}  // namespace

Truth truth_in(const SmallWorld& world, Node formula, const Holding& holding, Budget& budget) {
  budget.spend(2);
  const Truth value = truth_of_gate(world, world.graph.gate(formula), holding, budget);
  return value.has_value() ? Truth(*value != formula.negated()) : value;
}

bool for_all_holdings(const std::vector<Term>& terms, const std::map<DomainId, std::size_t>& sizes,
                      Holding holding, const std::function<bool(const Holding&)>& test) {
  const std::function<bool(std::size_t)> from = [&](std::size_t next) {
    if (next == terms.size()) {
      return test(holding);
    }
    const auto size = sizes.find(terms[next].domain);
    if (size == sizes.end()) {
      return from(next + 1);
    }
    for (std::size_t individual = 0; individual < size->second; ++individual) {
      holding[terms[next]] = individual;
      if (!from(next + 1)) {
        return false;
      }
    }
    return true;
  };
  return from(0);
}

std::optional<std::map<DomainId, std::size_t>> witnesses_needed(const FormulaGraph& graph,
                                                                const Factor& factor,
                                                                Budget& budget) {
  std::map<DomainId, std::size_t> needed;
  for (const Term term : graph.gate(factor.formula).free) {
    ++needed[term.domain];
  }
  return add_witnesses(graph, factor.formula, 1, needed, budget) ? std::optional(needed)
                                                                 : std::nullopt;
}

}  // namespace aggcheck::proofs
