// Individual number i of type t is the term with the index i * (number of axes) + t.
#include "proofs/kernel/groundings.hpp"

#include <algorithm>

#include "proofs/kernel/cells.hpp"

namespace aggcheck::proofs {

Node Groundings::assign(Node formula, Term variable, Term individual) {
  const Axis& type = space_.axes[individual.index % space_.axes.size()];
  const auto image = [&](const Gate& leaf) {
    if (leaf.kind == Gate::Kind::atom) {
      return Node::truth(type.one_type[leaf.predicate]);
    }
    return graph_.equality(leaf.terms[leaf.terms[0] == variable ? 1 : 0], individual);
  };
  return graph_.replace(formula, {variable}, image, space_.budget);
}

std::map<Node, Groundings::Values> Groundings::instances(Node formula, Term variable) {
  const auto axes = static_cast<AxisId>(space_.axes.size());
  space_.budget.spend(axes / 8);
  std::map<Node, Values> result;
  std::map<AxisId, std::uint64_t> taken;
  for (const Term term : graph_.gate(formula).free) {
    if (term.kind == Term::Kind::individual && term.domain == variable.domain) {
      ++result[assign(formula, variable, term)].mentioned;
      ++taken[term.index % axes];
    }
  }
  for (AxisId type = 0; type < axes; ++type) {
    if (space_.axes[type].domain != variable.domain) {
      continue;
    }
    Term other{Term::Kind::individual, variable.domain, type};
    while (graph_.mentions(formula, other)) {
      other.index += axes;
    }
    Values& values = result[assign(formula, variable, other)];
    values.types.push_back(type);
    values.taken += taken[type];
  }
  result.erase(Node::truth(false));
  return result;
}

Function Groundings::count(Node formula, std::span<const Term> variables) {
  if (variables.empty()) {
    return truth(formula);
  }
  const Key key{formula, {variables.begin(), variables.end()}};
  if (const auto known = counts_.find(key); known != counts_.end()) {
    return known->second;
  }
  std::vector<Function> terms;
  for (const auto& [instance, values] : instances(formula, variables[0])) {
    const Real offset = Rational(Integer(values.mentioned) - Integer(values.taken));
    terms.push_back(space_.of(linear(values.types, offset)) *
                    count(instance, variables.subspan(1)));
  }
  return counts_.emplace(key, space_.sum(std::move(terms))).first->second;
}

Function Groundings::none(Node formula, std::span<const Term> variables) {
  if (variables.empty()) {
    return truth(!formula);
  }
  const Key key{formula, {variables.begin(), variables.end()}};
  if (const auto known = nones_.find(key); known != nones_.end()) {
    return known->second;
  }
  std::vector<Function> factors;
  for (const auto& [instance, values] : instances(formula, variables[0])) {
    const Function some =
        values.mentioned > 0 ? space_.one() : space_.at_least(values.types, values.taken + 1);
    factors.push_back(!(some * !none(instance, variables.subspan(1))));
  }
  return nones_.emplace(key, space_.product(std::move(factors))).first->second;
}

// The number of values of one variable is, on each cell, a sum of axes and a whole number.
Function Groundings::reaches(Function number, std::uint64_t bound) {
  return rewrite(number, [&](Function vertex, const ImageOf& image_of) {
    if (const Form* form = vertex.form()) {
      const Polynomial sum = polynomial_of(*form);
      std::vector<AxisId> types;
      for (const auto& [degrees, coefficient] : sum) {
        if (!degrees.empty()) {
          types.push_back(degrees[0].first);
        }
      }
      const Integer missing =
          Integer(bound) - cln::numerator(constant_term(sum).rational().value());
      return space_.at_least(types, cln::cl_I_to_ulong(cln::max(missing, Integer(0))));
    }
    std::vector<Function> pieces;
    Side side;
    for (auto branch = vertex.branches().rbegin(); branch != vertex.branches().rend(); ++branch) {
      side.low = branch->first;
      pieces.push_back(within(space_, vertex.axis(), side) * image_of(branch->second));
      side.high = side.low - 1;
    }
    return space_.sum(std::move(pieces));
  });
}

Function Groundings::truth_of_gate(const Gate& gate) {
  if (gate.kind == Gate::Kind::atom) {
    return space_.at_least({gate.predicate}, 1);
  }
  if (gate.kind == Gate::Kind::at_least && gate.bound > 1) {
    return reaches(count(gate.operands[0], gate.terms), gate.bound);
  }
  if (gate.kind == Gate::Kind::at_least) {
    // A run of existential quantifiers is taken at once, which saves rebuilding the inner ones.
    std::vector<Term> variables = gate.terms;
    Node body = gate.operands[0];
    while (!body.negated() && graph_.gate(body).bound == 1 &&
           std::ranges::count(variables, graph_.gate(body).terms[0]) == 0) {
      variables.push_back(graph_.gate(body).terms[0]);
      body = graph_.gate(body).operands[0];
    }
    return !none(body, variables);
  }
  std::vector<Function> operands;
  for (const Node operand : gate.operands) {
    operands.push_back(truth(operand));
  }
  if (gate.kind == Gate::Kind::equivalence) {
    return operands[0] * operands[1] + !operands[0] * !operands[1];
  }
  // Without free variables no equality is left, and `true` is the empty conjunction.
  return space_.product(std::move(operands));
}

Function Groundings::truth(Node formula) {
  auto entry = truths_.find(formula.positive());
  if (entry == truths_.end()) {
    space_.budget.spend(4 + graph_.gate(formula).operands.size());
    entry = truths_.emplace(formula.positive(), truth_of_gate(graph_.gate(formula))).first;
  }
  return formula.negated() ? !entry->second : entry->second;
}

}  // namespace aggcheck::proofs
