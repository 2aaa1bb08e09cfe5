// Both rewritings are equivalences, over an empty range too: "never P(x) and R" with "never Q(x)
// and R" is "never (P(x) or Q(x)) and R", and "none is P" with "none is Q" is "none is P or Q".
// Only hard factors of one use are joined, since a soft one counts its groundings.
#include "formulas/logic/gathering.hpp"

#include "formulas/invariant.hpp"

#include <algorithm>
#include <map>

namespace aggcheck {
namespace {

class Gathering {
 public:
  Gathering(const FormulaGraph& source, Budget& budget) : source_(source), budget_(budget) {}

  Problem run(const Problem& problem) && {
    Problem result{.vocabulary = problem.vocabulary, .graph = graph_};
    std::map<std::tuple<Factor::Use, Term, Node>, std::size_t> first_with;
    // For the first clause of each kind, the rest of it and what all of its kind rule out.
    std::map<std::size_t, std::pair<Node, std::vector<Node>>> clauses;
    for (Factor factor : problem.factors) {
      factor.formula = image(factor.formula);
      std::size_t position = result.factors.size();
      if (const std::optional<Clause> clause = as_clause(factor)) {
        const std::tuple kind(factor.use, factor.variables[0], clause->rest);
        position = first_with.try_emplace(kind, position).first->second;
        clauses[position].first = clause->rest;
        clauses[position].second.push_back(clause->about);
      }
      if (position == result.factors.size()) {
        result.factors.push_back(std::move(factor));
      }
    }
    for (const auto& [position, joined] : clauses) {
      const Node about = graph_->disjunction(joined.second);
      result.factors[position].formula = !graph_->conjunction({about, joined.first});
    }
    return result;
  }

 private:
  /// A hard formula that rules out `about` and `rest` together. Only `about` has its variable.
  struct Clause {
    Node about;
    Node rest;
  };

  std::optional<Clause> as_clause(const Factor& factor) {
    if (factor.weight || factor.variables.size() != 1) {
      return std::nullopt;
    }
    const Gate& gate = graph_->gate(factor.formula);
    const bool is_clause = gate.kind == Gate::Kind::conjunction && factor.formula.negated();
    std::vector<Node> about;
    std::vector<Node> rest;
    for (const Node part : is_clause ? gate.operands : std::vector{!factor.formula}) {
      if (const std::optional<Term> subject = subjects_.of(part)) {
        invariant(subject == factor.variables[0], "a factor lists its free variables");
        about.push_back(part);
      } else if (graph_->mentions(part, factor.variables[0])) {
        return std::nullopt;
      } else {
        rest.push_back(part);
      }
    }
    return Clause{graph_->conjunction(about), graph_->conjunction(rest)};
  }

  /// "None is A, and none is C" becomes "none is A or C".
  Node with_quantifiers_joined(Node node) {
    const Gate& gate = graph_->gate(node);
    if (gate.kind != Gate::Kind::conjunction) {
      return node;
    }
    std::map<Term, std::vector<Node>> bodies;
    std::vector<Node> operands;
    for (const Node operand : gate.operands) {
      const Gate& inner = graph_->gate(operand);
      if (operand.negated() && inner.kind == Gate::Kind::at_least && inner.bound == 1 &&
          subjects_.of(inner.operands[0]) == inner.terms[0]) {
        bodies[inner.terms[0]].push_back(inner.operands[0]);
      } else {
        operands.push_back(operand);
      }
    }
    for (const auto& [variable, cases] : bodies) {
      operands.push_back(!graph_->at_least(1, variable, graph_->disjunction(cases)));
    }
    return graph_->conjunction(operands).negated_if(node.negated());
  }

  Node image(Node node) {
    auto entry = images_.find(node.gate());
    if (entry == images_.end()) {
      const Gate& gate = source_.gate(node);
      budget_.spend(4 + gate.operands.size());
      const Node copy = graph_->rebuild(gate, [&](Node part) { return image(part); });
      entry = images_.emplace(node.gate(), with_quantifiers_joined(copy)).first;
    }
    return entry->second.negated_if(node.negated());
  }

  const FormulaGraph& source_;
  Budget& budget_;
  std::shared_ptr<FormulaGraph> graph_ = std::make_shared<FormulaGraph>();
  Subjects subjects_{*graph_};
  std::unordered_map<std::uint32_t, Node> images_;
};

}  // namespace

std::optional<Term> Subjects::of(Node node) {
  const auto known = known_.find(node.gate());
  if (known != known_.end()) {
    return known->second;
  }
  const Gate& gate = graph_.gate(node);
  const auto is_variable = [](Term term) { return term.kind == Term::Kind::variable; };
  std::optional<Term> result;
  if (gate.kind != Gate::Kind::at_least && std::ranges::count_if(gate.free, is_variable) == 1 &&
      std::ranges::all_of(gate.operands, [&](Node part) { return of(part).has_value(); })) {
    result = *std::ranges::find_if(gate.free, is_variable);
  }
  return known_[node.gate()] = result;
}

Problem gathered(const Problem& problem, Budget& budget) {
  return Gathering(*problem.graph, budget).run(problem);
}

}  // namespace aggcheck
