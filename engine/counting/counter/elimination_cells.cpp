#include "engine/counting/counter/elimination_cells.hpp"

#include <iterator>
#include <numeric>
#include <optional>

namespace aggcheck::propositional {
namespace {

Cells common(const Cells& left, const Cells& right) {
  Cells both;
  std::ranges::set_intersection(left, right, std::back_inserter(both));
  return both;
}

}  // namespace

Cells TruthTables::where(Node formula) {
  const Gate& gate = form_.graph.gate(formula);
  const auto is_test = [&](Node part) { return scope_of(part).size() == 1; };
  if (is_test(formula)) {
    return values_where(formula);
  }
  if (gate.kind == Gate::Kind::conjunction && !formula.negated() &&
      std::ranges::all_of(gate.operands, is_test)) {
    return row(gate.operands, scope_of(formula));
  }
  std::map<Node, Cells> known;
  return evaluated(formula, scope_of(formula), known);
}

Cells complement(const Cells& cells, std::uint64_t count) {
  Cells all(count);
  std::iota(all.begin(), all.end(), 0U);
  Cells rest;
  std::ranges::set_difference(all, cells, std::back_inserter(rest));
  return rest;
}

const Cells& TruthTables::values_where(Node test) {
  if (const auto entry = values_.find(test); entry != values_.end()) {
    return entry->second;
  }
  const Gate& gate = form_.graph.gate(test);
  const std::uint32_t size = form_.sizes[scope_of(test).front()];
  Cells values;
  if (test.negated()) {
    values = complement(values_where(!test), size);
  } else if (gate.kind == Gate::Kind::atom) {
    values = {form_.meanings[gate.predicate].value};
  } else if (gate.kind == Gate::Kind::equivalence) {
    std::ranges::set_symmetric_difference(values_where(gate.operands[0]),
                                          values_where(!gate.operands[1]),
                                          std::back_inserter(values));
  } else {
    values = values_where(gate.operands[0]);
    for (const Node operand : gate.operands) {
      budget_.spend(values.size() / 16);
      values = common(values, values_where(operand));
    }
  }
  budget_.spend(4 + values.size() / 4);
  return values_.emplace(test, std::move(values)).first->second;
}

// A row of a conditional table costs no more than the cells that it covers.
Cells TruthTables::row(const std::vector<Node>& tests, const Scope& scope) {
  Cells cells{0};
  Cells longer;
  std::uint32_t stride = 1;
  for (const Variable variable : scope) {
    std::optional<Cells> allowed;
    for (const Node test : tests) {
      if (scope_of(test).front() == variable) {
        allowed = allowed ? common(*allowed, values_where(test)) : values_where(test);
      }
    }
    longer.clear();
    for (const std::uint32_t value : allowed.value()) {
      for (const std::uint32_t cell : cells) {
        longer.push_back(value * stride + cell);
      }
    }
    cells.swap(longer);
    stride *= form_.sizes[variable];
  }
  budget_.spend(tests.size() + cells.size() / 8);
  return cells;
}

const Cells& TruthTables::evaluated(Node formula, const Scope& scope,
                                    std::map<Node, Cells>& known) {
  if (const auto entry = known.find(formula); entry != known.end()) {
    return entry->second;
  }
  const Gate& gate = form_.graph.gate(formula);
  const std::uint64_t count = cells_of(scope, form_.sizes);
  budget_.spend((1 + gate.operands.size()) * (1 + count / 16));
  Cells cells;
  if (scope_of(formula).size() == 1) {
    cells = cells_of_test(formula, scope);
  } else if (formula.negated()) {
    cells = complement(evaluated(!formula, scope, known), count);
  } else if (gate.kind == Gate::Kind::equivalence) {
    const Cells& left = evaluated(gate.operands[0], scope, known);
    std::ranges::set_symmetric_difference(left, evaluated(!gate.operands[1], scope, known),
                                          std::back_inserter(cells));
  } else {
    cells = complement({}, count);
    for (const Node operand : gate.operands) {
      cells = common(cells, evaluated(operand, scope, known));
    }
  }
  return known.emplace(formula, std::move(cells)).first->second;
}

Cells TruthTables::cells_of_test(Node test, const Scope& scope) {
  const Variable variable = scope_of(test).front();
  const std::uint64_t stride =
      cells_of({scope.begin(), std::ranges::find(scope, variable)}, form_.sizes);
  const std::uint64_t count = cells_of(scope, form_.sizes);
  const Cells& values = values_where(test);
  Cells cells;
  for (std::uint64_t block = 0; block < count; block += stride * form_.sizes[variable]) {
    for (const std::uint32_t value : values) {
      for (std::uint64_t within = 0; within < stride; ++within) {
        cells.push_back(static_cast<std::uint32_t>(block + value * stride + within));
      }
    }
  }
  return cells;
}

}  // namespace aggcheck::propositional
