// Each rewriting is an equivalence. EXIST distributes over a disjunction and commutes with another
// EXIST, and what does not mention its variable may leave or enter its scope. A variable is renamed
// to one that is used nowhere else before anything enters its scope, so none is captured.
#include "formulas/logic/scopes.hpp"

#include <algorithm>
#include <map>

#include "formulas/logic/abstraction.hpp"

namespace aggcheck {
namespace {

class Rescoping {
 public:
  Rescoping(const Problem& problem, Budget& budget) : problem_(problem), budget_(budget) {
    for (const Factor& factor : problem.factors) {
      reserve(factor.variables);
      for (const Node part : problem.graph->parts(factor.formula)) {
        reserve(problem.graph->gate(part).terms);
      }
    }
  }

  Problem run() && {
    Problem result{.vocabulary = problem_.vocabulary, .graph = graph_, .factors = problem_.factors};
    for (Factor& factor : result.factors) {
      factor.formula = narrowed(graph_->copy(*problem_.graph, factor.formula));
      if (!factor.weight) {
        bind_free_variables(factor);
      }
      factor.formula = in_canonical_order(factor.formula);
    }
    return result;
  }

 private:
  /// Variables of the problem are numbered below the fresh ones, and those below the canonical.
  static constexpr std::uint32_t first_canonical = 1U << 30U;
  /// A longer block keeps its order.
  static constexpr std::size_t most_permuted = 5;

  void reserve(const std::vector<Term>& terms) {
    for (const Term term : terms) {
      if (term.kind == Term::Kind::variable) {
        next_fresh_ = std::max(next_fresh_, term.index + 1);
      }
    }
  }

  [[nodiscard]] bool is_exists(Node node) const {
    const Gate& gate = graph_->gate(node);
    return gate.kind == Gate::Kind::at_least && gate.bound == 1 && !node.negated();
  }

  [[nodiscard]] bool is_disjunction(Node node) const {
    return graph_->gate(node).kind == Gate::Kind::conjunction && node.negated();
  }

  [[nodiscard]] std::vector<Node> conjuncts_of(Node node) const {
    return is_disjunction(!node) ? graph_->gate(node).operands : std::vector{node};
  }

  [[nodiscard]] bool mentions_any(Node node, const std::vector<Term>& variables) const {
    return std::ranges::any_of(variables, [&](Term term) { return graph_->mentions(node, term); });
  }

  /// The highest role of the predicates in a formula, if it has any.
  std::optional<Role> highest_role(Node node) {
    const auto [entry, is_new] = roles_.try_emplace(node.positive());
    const Gate& gate = graph_->gate(node);
    if (is_new && gate.kind == Gate::Kind::atom) {
      entry->second = problem_.vocabulary.relations[gate.predicate].role;
    }
    for (std::size_t next = 0; is_new && next < gate.operands.size(); ++next) {
      entry->second = std::max(entry->second, highest_role(gate.operands[next]));
    }
    return entry->second;
  }

  /// Renames the variable in the body to a fresh one, which it returns.
  Term renamed(Term variable, Node& body) {
    const Term fresh{Term::Kind::variable, variable.domain, next_fresh_++};
    body = graph_->substitute(body, {variable}, {fresh}, budget_);
    return fresh;
  }

  /// The conjuncts of the body, with the quantifiers of those that are linked to the variables
  /// moved among them.
  std::vector<Node> opened(std::vector<Term>& variables, Node body) {
    std::vector<Node> conjuncts;
    std::vector<Node> waiting = conjuncts_of(body);
    while (!waiting.empty()) {
      const Node conjunct = waiting.back();
      waiting.pop_back();
      budget_.spend(4 + variables.size());
      if (is_exists(conjunct) && mentions_any(conjunct, variables)) {
        Node inner = graph_->gate(conjunct).operands[0];
        variables.push_back(renamed(graph_->gate(conjunct).terms[0], inner));
        std::ranges::copy(conjuncts_of(inner), std::back_inserter(waiting));
      } else {
        conjuncts.push_back(conjunct);
      }
    }
    return conjuncts;
  }

  /// The variables are linked through the conjuncts, each of which has one.
  Node block_of(const std::vector<Term>& variables, std::vector<Node> conjuncts) {
    const auto split =
        std::ranges::find_if(conjuncts, [&](Node node) { return is_disjunction(node); });
    if (split == conjuncts.end()) {
      return bound_in_turn(variables, graph_->conjunction(conjuncts));
    }
    std::vector<Node> cases;
    for (const Node operand : graph_->gate(*split).operands) {
      *split = !operand;
      cases.push_back(exists(variables, graph_->conjunction(conjuncts)));
    }
    return graph_->disjunction(std::move(cases));
  }

  Node bound_in_turn(const std::vector<Term>& variables, Node body) {
    for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
      body = graph_->at_least(1, *variable, body);
    }
    return body;
  }

  Node exists(std::vector<Term> variables, Node body) {
    std::vector<Node> outside = opened(variables, body);
    while (!variables.empty()) {
      std::vector<Term> linked{variables.back()};
      variables.pop_back();
      std::vector<Node> inside;
      for (std::size_t next = 0; next < linked.size(); ++next) {
        budget_.spend(20 + outside.size() * (1 + variables.size()));
        const auto has_it = [&](Node node) { return graph_->mentions(node, linked[next]); };
        std::ranges::copy_if(outside, std::back_inserter(inside), has_it);
        std::erase_if(outside, has_it);
        const auto is_linked = [&](Term term) {
          return std::ranges::any_of(inside,
                                     [&](Node node) { return graph_->mentions(node, term); });
        };
        std::ranges::copy_if(variables, std::back_inserter(linked), is_linked);
        std::erase_if(variables, is_linked);
      }
      if (!inside.empty()) {
        outside.push_back(block_of(linked, std::move(inside)));
      }
    }
    return graph_->conjunction(outside);
  }

  Node narrowed(Node node) {
    auto entry = narrowed_.find(node.positive());
    if (entry == narrowed_.end()) {
      const Gate& gate = graph_->gate(node);
      budget_.spend(4 + gate.operands.size());
      Node result;
      if (gate.kind != Gate::Kind::at_least || highest_role(node) == Role::summed) {
        result = graph_->rebuild(gate, [&](Node part) { return narrowed(part); });
      } else {
        Node body = narrowed(gate.operands[0]);
        const Term variable = renamed(gate.terms[0], body);
        result = gate.bound == 1 ? exists({variable}, body)
                                 : graph_->at_least(gate.bound, variable, body);
      }
      entry = narrowed_.emplace(node.positive(), result).first;
    }
    return entry->second.negated_if(node.negated());
  }

  /// A hard formula says that no values of its variables break it.
  void bind_free_variables(Factor& factor) {
    std::vector<Node> summed = conjuncts_of(!factor.formula);
    std::erase_if(summed, [&](Node node) { return highest_role(node) != Role::summed; });
    std::vector<Term> free;
    std::vector<Term> bound;
    Node broken = !factor.formula;
    for (const Term variable : factor.variables) {
      if (std::ranges::any_of(summed,
                              [&](Node node) { return graph_->mentions(node, variable); })) {
        free.push_back(variable);
      } else {
        bound.push_back(renamed(variable, broken));
      }
    }
    factor.formula = !exists(std::move(bound), broken);
    factor.variables = std::move(free);
  }

  /// Blocks that differ only in the names and order of their variables have the same spellings, of
  /// which this is the oldest.
  Node oldest_spelling(Node quantifier) {
    const Gate& gate = graph_->gate(quantifier);
    std::vector<Term> block{gate.terms[0]};
    Node body = gate.operands[0];
    for (; gate.bound == 1 && is_exists(body); body = graph_->gate(body).operands[0]) {
      block.push_back(graph_->gate(body).terms[0]);
    }
    std::uint32_t first = first_canonical;
    for (const Term term : gate.free) {
      first = std::max(first, term.index + 1);
    }
    std::ranges::sort(block);
    std::optional<Node> oldest;
    do {
      std::vector<Term> names = block;
      for (std::uint32_t place = 0; place < names.size(); ++place) {
        names[place].index = first + place;
      }
      const Node inner = spelled(graph_->substitute(body, block, names, budget_));
      const Node spelling = gate.bound == 1 ? bound_in_turn(names, inner)
                                            : graph_->at_least(gate.bound, names[0], inner);
      oldest = std::min(oldest.value_or(spelling), spelling);
    } while (block.size() <= most_permuted && std::ranges::next_permutation(block).found);
    return *oldest;
  }

  Node spelled(Node node) {
    auto entry = spelled_.find(node.positive());
    if (entry == spelled_.end()) {
      const Gate& gate = graph_->gate(node);
      budget_.spend(4 + gate.operands.size());
      const Node result = gate.kind == Gate::Kind::at_least
                              ? oldest_spelling(node.positive())
                              : graph_->rebuild(gate, [&](Node part) { return spelled(part); });
      entry = spelled_.emplace(node.positive(), result).first;
    }
    return entry->second.negated_if(node.negated());
  }

  /// Canonical variables may hide one another, so only what the abstraction forgets gets them.
  Node in_canonical_order(Node node) {
    const Gate& gate = graph_->gate(node);
    if (gate.kind == Gate::Kind::at_least && highest_role(node) != Role::summed) {
      const Node spelling = spelled(node);
      return highest_role(spelling) ? spelling : node;
    }
    auto entry = ordered_.find(node.positive());
    if (entry == ordered_.end()) {
      budget_.spend(4 + gate.operands.size());
      const Node result =
          graph_->rebuild(gate, [&](Node part) { return in_canonical_order(part); });
      entry = ordered_.emplace(node.positive(), result).first;
    }
    return entry->second.negated_if(node.negated());
  }

  const Problem& problem_;
  Budget& budget_;
  std::shared_ptr<FormulaGraph> graph_ = std::make_shared<FormulaGraph>();
  std::uint32_t next_fresh_ = 0;
  std::map<Node, std::optional<Role>> roles_;
  std::map<Node, Node> narrowed_;
  std::map<Node, Node> spelled_;
  std::map<Node, Node> ordered_;
};

}  // namespace

Problem abstraction_by_scopes(const Problem& problem, Budget& budget) {
  const Problem rescoped = Rescoping(problem, budget).run();
  return abstraction_of(rescoped, budget).value_or(rescoped);
}

}  // namespace aggcheck
