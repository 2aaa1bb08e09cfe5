// Each gate is a variable, with a table that ties it to its operands.
#include "engine/counting/counter/elimination.hpp"

#include <set>

#include "engine/counting/bayes_nets/tables.hpp"

namespace aggcheck {
namespace {

bool is_plain_zero(const Real& number) {
  return number == Real();
}

bool is_plain_zero(const Ball& number) {
  return !number.sign() && number.decimal(1).has_value();
}

template <class Number>
TableOf<Number> gate_table(const Gate& gate, VariableId output, Budget& budget) {
  TableOf<Number> table{.variables = {output}};
  for (const Node operand : gate.operands) {
    table.variables.push_back(operand.gate());
  }
  const std::size_t rows = std::size_t{1} << std::min<std::size_t>(gate.operands.size(), 40);
  budget.spend(20 * rows);
  for (std::size_t row = 0; row < rows; ++row) {
    std::vector<Value> key(1);
    std::size_t holding = 0;
    for (std::size_t place = 0; place < gate.operands.size(); ++place) {
      const bool bit = (row >> place) % 2 == 1;
      key.push_back(bit ? 1 : 0);
      holding += bit != gate.operands[place].negated() ? 1U : 0U;
    }
    const bool holds =
        gate.kind == Gate::Kind::equivalence ? holding != 1 : holding == gate.operands.size();
    key[0] = holds ? 1 : 0;
    table.entries.emplace(std::move(key), Number(1));
  }
  return table;
}

template <class Number>
AtomTable<Number> by_gate_tables(const FormulaGraph& graph,
                                 const std::vector<GroundFactor<Number>>& factors,
                                 const std::vector<Node>& kept, Budget& budget) {
  std::vector<TableOf<Number>> tables;
  const auto weigh = [&](Node formula, const Number& if_true, const Number& if_false) {
    TableOf<Number>& table = tables.emplace_back(TableOf<Number>{.variables = {formula.gate()}});
    for (const bool holds : {false, true}) {
      if (const Number& number = holds ? if_true : if_false; !is_plain_zero(number)) {
        table.entries.emplace(std::vector<Value>{holds != formula.negated() ? 1U : 0U}, number);
      }
    }
  };
  std::set<Node> tied;
  for (const GroundFactor<Number>& factor : factors) {
    weigh(factor.formula, factor.if_true, factor.if_false);
    for (const Node part : graph.parts(factor.formula)) {
      if (graph.gate(part).kind != Gate::Kind::atom && tied.insert(part).second) {
        tables.push_back(gate_table<Number>(graph.gate(part), part.gate(), budget));
      }
    }
  }
  std::set<VariableId> variables;
  for (const Node atom : kept) {
    weigh(atom, Number(1), Number(1));
    variables.insert(atom.gate());
  }
  const TableOf<Number> summed = sum_product(std::move(tables), variables, budget);
  AtomTable<Number> result;
  for (const auto& [key, number] : summed.entries) {
    std::vector<bool> values;
    values.reserve(kept.size());
    for (const Node atom : kept) {
      values.push_back(summed.value_of(atom.gate(), key) == 1);
    }
    result.emplace(std::move(values), number);
  }
  return result;
}

}  // namespace

AtomTable<Real> sum_out_atoms(const FormulaGraph& graph,
                              const std::vector<GroundFactor<Real>>& factors,
                              const std::vector<Node>& kept, Budget& budget) {
  return by_gate_tables(graph, factors, kept, budget);
}

AtomTable<Ball> sum_out_atoms(const FormulaGraph& graph,
                              const std::vector<GroundFactor<Ball>>& factors,
                              const std::vector<Node>& kept, Budget& budget) {
  return by_gate_tables(graph, factors, kept, budget);
}

}  // namespace aggcheck
