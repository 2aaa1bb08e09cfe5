#include "formulas/logic/abstraction.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace aggcheck {
namespace {

class Abstraction {
 public:
  Abstraction(const Problem& problem, Budget& budget)
      : problem_(problem), budget_(budget), vocabulary_(problem.vocabulary) {
    for (const Relation& relation : vocabulary_.relations) {
      names_.insert(relation.name);
    }
  }

  std::optional<Problem> run() && {
    std::vector<Factor> factors = problem_.factors;
    for (Factor& factor : factors) {
      factor.formula = image(factor.formula);
    }
    if (vocabulary_.relations.size() == problem_.vocabulary.relations.size()) {
      return std::nullopt;
    }
    return Problem{
        .vocabulary = std::move(vocabulary_), .graph = graph_, .factors = std::move(factors)};
  }

 private:
  /// The highest role of the predicates in a formula, if it has any.
  std::optional<Role> role_of(Node node) {
    const auto known = roles_.find(node.positive());
    if (known != roles_.end()) {
      return known->second;
    }
    const Gate& gate = problem_.graph->gate(node);
    budget_.spend(4 + gate.operands.size());
    std::optional<Role> role;
    if (gate.kind == Gate::Kind::atom) {
      role = vocabulary_.relations[gate.predicate].role;
    }
    for (const Node operand : gate.operands) {
      role = std::max(role, role_of(operand));
    }
    return roles_[node.positive()] = role;
  }

  Node new_atom(const Gate& gate, Role role) {
    Relation relation{.role = role};
    do {
      relation.name = "Q" + std::to_string(++numbered_);
    } while (names_.contains(relation.name));
    std::vector<Term> variables = gate.free;
    std::erase_if(variables, [](Term term) { return term.kind != Term::Kind::variable; });
    for (const Term variable : variables) {
      relation.domains.push_back(variable.domain);
    }
    vocabulary_.relations.push_back(std::move(relation));
    return graph_->atom(static_cast<PredicateId>(vocabulary_.relations.size() - 1), variables);
  }

  Node image(Node node) {
    auto entry = images_.find(node.positive());
    if (entry == images_.end()) {
      const Gate& gate = problem_.graph->gate(node);
      const std::optional<Role> role = role_of(node);
      const bool forget = gate.kind == Gate::Kind::at_least && role && role != Role::summed;
      const Node result = forget ? new_atom(gate, *role)
                                 : graph_->rebuild(gate, [&](Node part) { return image(part); });
      entry = images_.emplace(node.positive(), result).first;
    }
    return entry->second.negated_if(node.negated());
  }

  const Problem& problem_;
  Budget& budget_;
  Vocabulary vocabulary_;
  std::shared_ptr<FormulaGraph> graph_ = std::make_shared<FormulaGraph>();
  std::set<std::string> names_;
  std::size_t numbered_ = 0;
  std::map<Node, std::optional<Role>> roles_;
  std::map<Node, Node> images_;
};

}  // namespace

std::optional<Problem> abstraction_of(const Problem& problem, Budget& budget) {
  return Abstraction(problem, budget).run();
}

}  // namespace aggcheck
