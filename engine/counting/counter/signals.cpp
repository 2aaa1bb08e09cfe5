#include "engine/counting/counter/signals.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "engine/algebra/affordable.hpp"
#include "formulas/numbers/allowance.hpp"

namespace aggcheck {
namespace {

/// The predicate of a signal is this plus the gate of its subformula, whose variable is the first
/// of its sort. No graph has so many gates, and no model so many predicates.
constexpr std::uint32_t first_signal = 1U << 30U;

constexpr std::uint64_t steps_for_exact_table = 3'000'000;
constexpr std::uint64_t arithmetic_for_exact_table = 300'000;

std::vector<Term> free_individuals(const FormulaGraph& graph, Node formula) {
  std::vector<Term> found = graph.gate(formula).free;
  std::erase_if(found, [](Term term) { return term.kind == Term::Kind::constant; });
  return found;
}

class Signalling {
 public:
  Signalling(FormulaGraph& graph, std::size_t width, Budget& budget)
      : graph_(graph), width_(width), budget_(budget) {}

  Node of(Node formula) {
    auto entry = done_.find(formula.gate());
    if (entry == done_.end()) {
      entry = done_.emplace(formula.gate(), of_gate(formula.positive())).first;
    }
    return entry->second.negated_if(formula.negated());
  }

 private:
  Node of_gate(Node formula) {
    const Gate& gate = graph_.gate(formula);
    budget_.spend(4 + gate.operands.size());
    if (gate.operands.empty()) {
      return formula;
    }
    if (const std::vector<Term> own = free_individuals(graph_, formula); own.size() == width_) {
      return signal(formula, own);
    }
    if (gate.kind != Gate::Kind::conjunction) {
      return graph_.rebuild(gate, [&](Node operand) { return of(operand); });
    }
    std::map<std::vector<Term>, std::vector<Node>> narrow;
    std::vector<Node> operands;
    for (const Node operand : gate.operands) {
      if (std::vector<Term> own = free_individuals(graph_, operand); own.size() == width_) {
        narrow[std::move(own)].push_back(operand);
      } else {
        operands.push_back(of(operand));
      }
    }
    for (const auto& [own, together] : narrow) {
      operands.push_back(of(graph_.conjunction(together)));
    }
    return graph_.conjunction(operands);
  }

  Node signal(Node formula, const std::vector<Term>& own) {
    std::vector<Term> first = own;
    for (Term& variable : first) {
      variable.index = 0;
    }
    const Node standard = graph_.substitute(formula, own, first, budget_);
    return graph_.atom(first_signal + standard.gate(), own).negated_if(standard.negated());
  }

  FormulaGraph& graph_;
  std::size_t width_;
  Budget& budget_;
  std::unordered_map<std::uint32_t, Node> done_;
};

template <class Number, class Convert>
AtomTable<Number> table_in(const FormulaGraph& graph, const QuantityFactors& factors,
                           const std::vector<Node>& kept, Convert convert, Budget& budget) {
  std::vector<GroundFactor<Number>> converted;
  converted.reserve(factors.size());
  for (const GroundFactor<Quantity>& factor : factors) {
    converted.push_back({factor.formula, convert(factor.if_true), convert(factor.if_false)});
  }
  try {
    return sum_out_atoms(graph, converted, kept, budget);
  } catch (const propositional::TooWide& refusal) {
    throw TooEntangled(refusal, predicates_in(graph, factors.at(refusal.culprit()).formula));
  }
}

/// Nothing if the numbers grow long.
std::optional<AtomTable<Real>> exact_table(const FormulaGraph& graph,
                                           const QuantityFactors& factors,
                                           const std::vector<Node>& kept, long precision,
                                           Budget& budget) {
  const auto exactly = [&](Budget& share) {
    const auto convert = [](const Quantity& number) { return number.exact().value(); };
    return table_in<Real>(graph, factors, kept, convert, share);
  };
  if (precision == symbolic_precision) {
    return exactly(budget);
  }
  const auto is_exact = [](const GroundFactor<Quantity>& factor) {
    return factor.if_true.exact() && factor.if_false.exact();
  };
  if (!std::ranges::all_of(factors, is_exact)) {
    return std::nullopt;
  }
  const numbers::Allowance allowance(arithmetic_for_exact_table);
  return if_affordable(budget, steps_for_exact_table, exactly);
}

/// A signal has one value in each world, so it does not add to their number.
std::size_t free_atoms(const FormulaGraph& graph, const QuantityFactors& factors,
                       std::vector<Node> waiting) {
  for (const GroundFactor<Quantity>& factor : factors) {
    waiting.push_back(factor.formula);
  }
  std::set<std::uint32_t> seen;
  std::size_t atoms = 0;
  while (!waiting.empty()) {
    const Node part = waiting.back();
    waiting.pop_back();
    if (seen.insert(part.gate()).second) {
      const Gate& gate = graph.gate(part);
      atoms += gate.kind == Gate::Kind::atom && gate.predicate < first_signal ? 1U : 0U;
      waiting.insert(waiting.end(), gate.operands.begin(), gate.operands.end());
    }
  }
  return atoms;
}

}  // namespace

GroundFactor<Quantity> ground_factor(const LiftedFactor& factor, long precision) {
  if (factor.kind == LiftedFactor::Kind::soft) {
    return {factor.formula, {exp(factor.weight), precision}, {Real(1), precision}};
  }
  const Real if_false = factor.kind == LiftedFactor::Kind::hard ? 0 : -1;
  return {factor.formula, {Real(1), precision}, {if_false, precision}};
}

Node with_signals(FormulaGraph& graph, Node formula, std::size_t width, Budget& budget) {
  return Signalling(graph, width, budget).of(formula);
}

std::optional<GroundFactor<Quantity>> definition_of(FormulaGraph& graph, Node signal,
                                                    long precision, Budget& budget) {
  const Gate& atom = graph.gate(signal);
  if (atom.predicate < first_signal) {
    return std::nullopt;
  }
  const Node standard(atom.predicate - first_signal, false);
  const Node meaning =
      graph.substitute(standard, free_individuals(graph, standard), atom.terms, budget);
  return ground_factor({.formula = graph.equivalence(signal, meaning)}, precision);
}

AtomTable<Quantity> mean_table(const FormulaGraph& graph, const QuantityFactors& factors,
                               const std::vector<Node>& kept, long precision, Budget& budget) {
  budget.spend(50 + 20 * factors.size());
  const Quantity share = two_to_the(-Integer(free_atoms(graph, factors, kept)), precision);
  AtomTable<Quantity> means;
  const auto take = [&](const auto& table) {
    for (const auto& [values, number] : table) {
      budget.spend(20);
      if (Quantity mean = Quantity(number, precision) * share; !vanishes(mean)) {
        means.emplace(values, std::move(mean));
      }
    }
  };
  if (const auto exact = exact_table(graph, factors, kept, precision, budget)) {
    take(*exact);
  } else {
    const auto convert = [](const Quantity& number) { return number.ball(); };
    take(table_in<Ball>(graph, factors, kept, convert, budget));
  }
  return means;
}

Quantity ground_mean(const FormulaGraph& graph, const QuantityFactors& factors, long precision,
                     Budget& budget) {
  const AtomTable<Quantity> table = mean_table(graph, factors, {}, precision, budget);
  return table.empty() ? Quantity(Real(), precision) : table.begin()->second;
}

}  // namespace aggcheck
