#include "formulas/matching/law.hpp"

#include <algorithm>

#include "formulas/aggregators/nodes.hpp"
#include "formulas/matching/aggregator_circuit.hpp"
#include "formulas/syntax/constructors.hpp"

namespace aggcheck {
namespace {

class LawMaker {
 public:
  LawMaker(const SpecNode& node, const Weights& weights, Importer& importer,
           std::vector<Factor>& factors, Budget& budget)
      : node_(node),
        weights_(weights),
        importer_(importer),
        graph_(*importer.graph()),
        factors_(factors),
        first_(factors.size()),
        budget_(budget) {}

  Law run() && {
    law_ = {.child = importer_.predicate(node_.predicate),
            .values = node_.values.size(),
            .span = node_.span};
    guard_ = import(node_.guard.value_or(Formula()));
    add_values();
    try {
      const auto* table = std::get_if<NodeTable>(&node_.law);
      const Ratio counted =
          table != nullptr ? of_table(*table) : of_aggregator(std::get<NodeAggregator>(node_.law));
      law_.probability = node_.guard ? with_fallback(counted) : counted;
    } catch (const NoCircuit&) {
      // Its value at each point is still known.
    }
    law_.counts = factors_.size() - first_;
    law_.positive = law_.probability && std::holds_alternative<NodeTable>(node_.law) &&
                    std::ranges::all_of(probabilities_in(node_), [&](const Expression* written) {
                      return sign(weights_.value(*written)) == 1;
                    });
    return std::move(law_);
  }

 private:
  using Wire = Circuit::Wire;
  using Ratio = Circuit::Ratio;

  /// `x = x` comes first for each variable, so that all of the node's formulas number them alike.
  Node import(const Formula& formula) {
    Conjuncts conjuncts;
    for (const auto* variables : {&node_.index, &node_.counted}) {
      for (const Argument& variable : *variables) {
        conjuncts.push_back(equality_formula(variable, variable));
      }
    }
    conjuncts.push_back(formula);
    const Factor factor = importer_.import(
        {.weight = Expression(), .formula = conjunction_of(std::move(conjuncts))}, false);
    variables_ = factor.variables;
    return factor.formula;
  }

  Wire add_count(Node formula, std::size_t variables) {
    const auto end = variables_.begin() + static_cast<std::ptrdiff_t>(variables);
    factors_.push_back({.use = Factor::Use::counted,
                        .weight = Real(1),
                        .formula = formula,
                        .variables = {variables_.begin(), end},
                        .span = node_.span});
    return circuit().count(factors_.size() - 1 - first_);
  }

  Wire instances(Node formula) { return add_count(formula, variables_.size()); }

  Wire reaches(Node formula, std::uint64_t bound) {
    if (bound > 1 && node_.counted.size() > 1) {
      throw NoCircuit();
    }
    Node reached = bound > 1 && node_.counted.empty() ? Node::truth(false) : formula;
    for (std::size_t place = variables_.size(); place-- > node_.index.size();) {
      reached = graph_.at_least(bound, variables_[place], reached);
    }
    const auto [entry, is_new] = thresholds_.try_emplace(reached);
    if (is_new) {
      entry->second = add_count(reached, node_.index.size());
    }
    return entry->second;
  }

  void add_values() {
    std::vector<Node> lacks;
    lacks.reserve(node_.values.size());
    for (const Formula& value : node_.values) {
      lacks.push_back(!import(value));
    }
    for (Node& value : lacks) {
      budget_.spend(lacks.size());
      value = !value;
      values_.push_back(add_count(graph_.conjunction(lacks), node_.index.size()));
      value = !value;
    }
  }

  /// `shares` are the numerators of all values but the first, which gets the rest.
  Ratio of_own_value(const std::vector<Wire>& shares, Wire below) {
    Wire rest = below;
    Wire above = circuit().number(0);
    for (std::size_t value = 1; value < values_.size(); ++value) {
      rest = circuit().difference(rest, shares[value - 1]);
      above = circuit().sum(above, circuit().product(values_[value], shares[value - 1]));
    }
    return {circuit().sum(above, circuit().product(values_[0], rest)), below};
  }

  Ratio with_fallback(Ratio counted) {
    std::vector<Wire> shares;
    for (std::size_t value = 1; value < values_.size(); ++value) {
      shares.push_back(circuit().number(weights_.value(node_.fallback.at(value))));
    }
    const Ratio fallback = of_own_value(shares, circuit().number(1));
    return circuit().choice(reaches(guard_, 1), counted, fallback);
  }

  Ratio of_aggregator(const NodeAggregator& written) {
    using Count = aggregators::Tree::Kind;
    law_.aggregator = aggregator_of(node_, weights_);
    if (node_.guard) {
      law_.fallback = weights_.value(node_.fallback.at(1));
    }
    const Node formula = import(written.formula);
    const std::map<Count, Node> formulas{{Count::n0, graph_.conjunction({guard_, !formula})},
                                         {Count::n1, graph_.conjunction({guard_, formula})},
                                         {Count::n, guard_}};
    const Wire n0 = instances(formulas.at(Count::n0));
    const Wire n1 = instances(formulas.at(Count::n1));
    const std::map<Count, Wire> wires{
        {Count::n0, n0}, {Count::n1, n1}, {Count::n, circuit().sum(n0, n1)}};
    const CountWires counts{
        .count = [&](Count count) { return wires.at(count); },
        .reaches = [&](Count count,
                       std::uint64_t bound) { return reaches(formulas.at(count), bound); }};
    const Ratio ratio = circuit_of(*law_.aggregator, counts, circuit(), budget_);
    return of_own_value({ratio.above}, ratio.below);
  }

  struct CountedRow {
    Node formula;
    Wire count = 0;
    const TableRow* row = nullptr;
  };

  /// That every instance draws the value.
  Wire all_draw(const std::vector<CountedRow>& rows, std::size_t value) {
    Wire exponent = circuit().number(0);
    std::vector<Node> never;
    for (const CountedRow& counted : rows) {
      const Real chance = weights_.value(counted.row->probabilities.at(value));
      const std::optional<int> side = sign(chance);
      if (side == 1) {
        const Wire rate = circuit().number(log(chance));
        exponent = circuit().sum(exponent, circuit().product(rate, counted.count));
      } else if (side == 0) {
        never.push_back(counted.formula);
      } else {
        throw NoCircuit();
      }
    }
    const Wire spoiled = reaches(graph_.disjunction(std::move(never)), 1);
    const Wire possible = circuit().difference(circuit().number(1), spoiled);
    return circuit().product(possible, circuit().exponential(exponent));
  }

  Ratio of_table(const NodeTable& table) {
    std::vector<CountedRow> rows;
    rows.reserve(table.rows.size());
    for (const TableRow& row : table.rows) {
      const Node formula = graph_.conjunction({guard_, import(row.condition)});
      rows.push_back({formula, instances(formula), &row});
    }
    const Wire one = circuit().number(1);
    if (!node_.counted.empty() && table.rule != CombiningRule::average) {
      if (values_.size() != 2) {
        throw NoCircuit();
      }
      return of_own_value(
          {table.rule == CombiningRule::noisy_and ? all_draw(rows, 1)
                                                  : circuit().difference(one, all_draw(rows, 0))},
          one);
    }
    Wire total = circuit().number(0);
    std::vector<Wire> shares(values_.size() - 1, total);
    for (const CountedRow& counted : rows) {
      total = circuit().sum(total, counted.count);
      for (std::size_t value = 1; value < values_.size(); ++value) {
        const Wire chance = circuit().number(weights_.value(counted.row->probabilities.at(value)));
        shares[value - 1] =
            circuit().sum(shares[value - 1], circuit().product(chance, counted.count));
      }
    }
    return of_own_value(shares, node_.counted.empty() ? one : total);
  }

  Circuit& circuit() { return law_.circuit; }

  const SpecNode& node_;
  const Weights& weights_;
  Importer& importer_;
  FormulaGraph& graph_;
  std::vector<Factor>& factors_;
  std::size_t first_;
  Budget& budget_;
  Law law_;
  Node guard_;
  /// The index, then the counted ones.
  std::vector<Term> variables_;
  std::vector<Wire> values_;
  std::map<Node, Wire> thresholds_;
};

struct NumberAlgebra {
  const std::vector<Real>& counts;

  static Real number(const Real& value) { return value; }
  [[nodiscard]] Real count(std::size_t position) const { return counts[position]; }
  static Real sum(const Real& left, const Real& right) { return left + right; }
  static Real product(const Real& left, const Real& right) { return left * right; }
  static Real exponential(const Real& exponent) { return exp(exponent); }
};

}  // namespace

Law law_of(const SpecNode& node, const Weights& weights, Importer& importer,
           std::vector<Factor>& factors, Budget& budget) {
  return LawMaker(node, weights, importer, factors, budget).run();
}

std::optional<Real> probability_at(const Law& law, const std::vector<Real>& counts,
                                   Budget& budget) {
  if (law.aggregator) {
    const Real& n0 = counts[law.values];
    const Real& n1 = counts[law.values + 1];
    const std::optional<Real> chance = law.fallback && n0 + n1 == Real()
                                           ? law.fallback
                                           : exact_value(*law.aggregator, n0, n1, budget);
    return chance ? std::optional(counts[0] * (1 - *chance) + counts[1] * *chance) : std::nullopt;
  }
  if (!law.probability) {
    return std::nullopt;
  }
  budget.spend(20 * counts.size());
  const auto [above, below] = law.circuit.evaluate<Real>(*law.probability, NumberAlgebra{counts});
  return sign(below) == 1 ? std::optional(above / below) : std::nullopt;
}

}  // namespace aggcheck
