// By induction on the formula, `condition(f, used)` holds at exactly the counts at which f is true,
// given that they have room for `used`. The form has no equality, so individuals of one type that
// are not in use are interchangeable: a quantifier's body holds for all of them or for none, and
// its witnesses number the sum, over the types for which it holds, of the count less those in use.
#include "engine/pipeline/unquantification/unquantifier.hpp"

#include <algorithm>

#include "engine/algebra/piecewise.hpp"
#include "formulas/invariant.hpp"

namespace aggcheck {
namespace {

using Types = std::vector<AxisId>;

Powers one_more(Powers used, AxisId type) {
  const auto entry = std::ranges::lower_bound(used, type, {}, &Powers::value_type::first);
  if (entry != used.end() && entry->first == type) {
    ++entry->second;
  } else {
    used.emplace(entry, type, 1);
  }
  return used;
}

/// At least `bound` individuals of these types are not in use.
Condition enough_remain(const Types& types, const Powers& used, std::uint64_t bound,
                        Budget& budget) {
  for (const auto& [type, count] : used) {
    bound += std::ranges::binary_search(types, type) ? count : 0;
  }
  return sum_at_least(types, bound, budget);
}

/// On each cell, all the types whose condition holds there.
Piecewise<Types> types_that_count(const std::map<Condition, Types>& by_condition, Budget& budget) {
  Piecewise<Types> counted;
  for (const auto& entry : by_condition) {
    const auto extend = [&](Diagram::Label label, Diagram::Label holds) {
      Types types = counted.value(label);
      if (holds == 1) {
        types.insert(types.end(), entry.second.begin(), entry.second.end());
        std::ranges::sort(types);
      }
      return types;
    };
    counted = tabulate(counted.diagram(), entry.first, extend, budget);
  }
  return counted;
}

}  // namespace

Unquantifier::Unquantifier(FormulaGraph& graph, const Axes& axes, Budget& budget)
    : graph_(graph), axes_(axes), budget_(budget) {
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].domain) {
      types_[*axes[axis].domain].push_back(axis);
    }
  }
}

Node Unquantifier::with_type(Node node, Term individual, AxisId type) {
  budget_.spend(4);
  const auto [entry, is_new] = typed_.try_emplace({node, individual, type});
  if (is_new) {
    const auto value = [&](const Gate& atom) {
      return Node::truth(axes_[type].one_type[atom.predicate]);
    };
    entry->second = graph_.replace(node, {individual}, value, budget_);
  }
  return entry->second;
}

Condition Unquantifier::count_condition(const Gate& gate, const Powers& used) {
  const Term individual = gate.terms[0];
  std::map<Condition, Types> by_condition;
  for (const AxisId type : types_.at(individual.domain)) {
    const Node body = with_type(gate.operands[0], individual, type);
    by_condition[condition(body, one_more(used, type))].push_back(type);
  }
  by_condition.erase(never());
  std::vector<Condition> cases;
  // One witness can come from any class of types alone, but a count must add the classes up.
  if (gate.bound == 1 || by_condition.size() == 1) {
    for (const auto& [holds, types] : by_condition) {
      cases.push_back(both(holds, enough_remain(types, used, gate.bound, budget_), budget_));
    }
    return any_of(std::move(cases), budget_);
  }
  const Piecewise<Types> counted = types_that_count(by_condition, budget_);
  for (const Types& types : counted.values()) {
    const auto are_these = [&](const Types& there) { return there == types; };
    cases.push_back(both(where(counted, are_these, budget_),
                         enough_remain(types, used, gate.bound, budget_), budget_));
  }
  return any_of(std::move(cases), budget_);
}

Condition Unquantifier::gate_condition(const Gate& gate, const Powers& used) {
  invariant(gate.free.empty(), "every individual in scope has been given a type");
  if (gate.kind == Gate::Kind::atom) {
    return sum_at_least({gate.predicate}, 1, budget_);
  }
  if (gate.kind == Gate::Kind::at_least) {
    return count_condition(gate, used);
  }
  std::vector<Condition> operands;
  operands.reserve(gate.operands.size());
  for (const Node operand : gate.operands) {
    operands.push_back(condition(operand, used));
  }
  return gate.kind == Gate::Kind::equivalence ? agreement(operands[0], operands[1], budget_)
                                              : all_of(std::move(operands), budget_);
}

const Condition& Unquantifier::condition(Node node, const Powers& used) {
  budget_.spend(4 + used.size());
  const Gate& gate = graph_.gate(node);
  // Only a quantifier, which is at or under a gate with operands, can tell who is in use.
  std::pair key(node, gate.operands.empty() ? Powers() : used);
  const auto known = conditions_.find(key);
  if (known != conditions_.end()) {
    return known->second;
  }
  Condition result =
      node.negated() ? negation(condition(!node, used), budget_) : gate_condition(gate, used);
  budget_.spend(8 + 4 * result.splits().size());
  return conditions_.emplace(std::move(key), std::move(result)).first->second;
}

std::vector<Grounding> Unquantifier::groundings(const DistinctFormula& formula, Node neutral) {
  std::map<std::pair<Powers, Node>, Integer> typed{{{{}, formula.formula}, 1}};
  // The last individual first: formulas that differ only in their number of individuals then meet.
  for (auto individual = formula.scope.rbegin(); individual != formula.scope.rend(); ++individual) {
    std::map<std::pair<Powers, Node>, Integer> next;
    for (const auto& [partial, orders] : typed) {
      for (const AxisId type : types_.at(individual->domain)) {
        const Node rest = with_type(partial.second, *individual, type);
        if (rest != neutral) {
          budget_.spend(8 + partial.first.size());
          next[{one_more(partial.first, type), rest}] += orders;
        }
      }
    }
    typed = std::move(next);
  }
  std::vector<Grounding> result;
  result.reserve(typed.size());
  for (const auto& [complete, orders] : typed) {
    const auto& [used, rest] = complete;
    result.push_back({.used = used, .holds = condition(rest, used), .orders = orders});
  }
  return result;
}

Node Unquantifier::unquantified(Node node) {
  auto entry = unquantified_.find(node.positive());
  if (entry == unquantified_.end()) {
    const Gate& gate = graph_.gate(node);
    budget_.spend(8 + gate.operands.size());
    Node result;
    if (gate.kind == Gate::Kind::at_least) {
      const Node body = unquantified(gate.operands[0]);
      std::vector<Node> cases;
      for (const AxisId type : types_.at(gate.terms[0].domain)) {
        cases.push_back(with_type(body, gate.terms[0], type));
      }
      result = graph_.disjunction(std::move(cases));
    } else {
      result = graph_.rebuild(gate, [&](Node part) { return unquantified(part); });
    }
    entry = unquantified_.emplace(node.positive(), result).first;
  }
  return entry->second.negated_if(node.negated());
}

}  // namespace aggcheck
