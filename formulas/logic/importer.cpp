#include "formulas/logic/importer.hpp"

#include <algorithm>

namespace aggcheck {

void Importer::declare(const Model& model) {
  for (const Predicate& declared : model.predicates) {
    const auto id = static_cast<PredicateId>(vocabulary_.relations.size());
    if (!predicates_.emplace(declared.name, id).second) {
      continue;
    }
    Relation relation{.name = declared.name};
    for (const Predicate::Slot& slot : declared.slots) {
      relation.domains.push_back(domain(slot.domain));
    }
    has_relation_ = has_relation_ || relation.domains.size() > 1;
    vocabulary_.relations.push_back(std::move(relation));
  }
}

DomainId Importer::domain(const std::string& name) {
  const auto [entry, is_new] = domains_.try_emplace(name, static_cast<DomainId>(domains_.size()));
  if (is_new) {
    vocabulary_.populations.push_back({.name = name});
  }
  return entry->second;
}

Term Importer::constant(DomainId domain, const std::string& name) {
  std::vector<std::string>& named = vocabulary_.populations[domain].named;
  const auto [entry, is_new] =
      constants_.try_emplace({domain, name}, static_cast<std::uint32_t>(named.size()));
  if (is_new) {
    named.push_back(name);
  }
  return {Term::Kind::constant, domain, entry->second};
}

PredicateId Importer::predicate(const std::string& name) const {
  return predicates_.at(name);
}

// Free variables are numbered by first occurrence, so renaming them gives the same node.
Importer::Scope Importer::scope_of(const Formula& formula, std::vector<Argument>& numbered) {
  Scope scope;
  for (const Argument& named : named_constants(formula)) {
    scope.emplace_back(named, constant(domain(named.domain), named.name));
  }
  for (const Argument& variable : free_variables(formula)) {
    const auto index = std::ranges::find(numbered, variable) - numbered.begin();
    if (index == std::ssize(numbered)) {
      numbered.push_back(variable);
    }
    const Term held{Term::Kind::variable, domain(variable.domain),
                    static_cast<std::uint32_t>(index)};
    scope.emplace_back(variable, held);
  }
  return scope;
}

Term Importer::term(const Argument& argument, const Scope& scope) {
  if (argument.constant) {
    return constant(domain(argument.domain), argument.name);
  }
  const auto binds = [&](const auto& entry) { return entry.first == argument; };
  return std::find_if(scope.rbegin(), scope.rend(), binds)->second;
}

Node Importer::differs_from(Term term, const Scope& scope) {
  std::vector<Node> inequalities;
  for (const auto& [argument, held] : scope) {
    if (held.domain == term.domain && held != term) {
      inequalities.push_back(!graph_->equality(term, held));
    }
  }
  return graph_->conjunction(inequalities);
}

// The quantifier, over no more of the body than mentions its variable. This keeps the variables
// of a long clause from multiplying each other's cases. It relies on domains never being empty.
Node Importer::narrow(std::uint64_t bound, Term variable, Node body) {
  if (bound == 0) {
    return Node::truth(true);
  }
  if (!graph_->mentions(body, variable)) {
    const Node enough = Node::truth(true);
    return bound == 1 ? body
                      : graph_->conjunction({body, graph_->at_least(bound, variable, enough)});
  }
  const Gate& gate = graph_->gate(body);
  const bool disjunction = body.negated();
  if (gate.kind != Gate::Kind::conjunction || (disjunction && bound > 1)) {
    return graph_->at_least(bound, variable, body);
  }
  std::vector<Node> inside;
  std::vector<Node> outside;
  for (const Node operand : gate.operands) {
    (graph_->mentions(operand, variable) ? inside : outside).push_back(operand);
  }
  if (outside.empty()) {
    return graph_->at_least(bound, variable, body);
  }
  const Node rest = graph_->conjunction(inside).negated_if(disjunction);
  outside.push_back(narrow(bound, variable, rest).negated_if(disjunction));
  return graph_->conjunction(outside).negated_if(disjunction);
}

Node Importer::convert_quantifier(const Formula& formula, Scope& scope, std::uint32_t level) {
  const Argument& binder = formula.arguments[0];
  const Term variable{Term::Kind::variable, domain(binder.domain), level};
  const Node in_range = formula.other ? differs_from(variable, scope) : Node::truth(true);
  scope.emplace_back(binder, variable);
  const Node body = convert(formula.operands[0], scope, level + 1);
  scope.pop_back();

  const auto at_least = [&](std::uint64_t bound, Node counted) {
    return narrow(bound, variable, graph_->conjunction({in_range, counted}));
  };
  switch (formula.kind) {
    case Formula::Kind::exists:
      return at_least(1, body);
    case Formula::Kind::forall:
      return !at_least(1, !body);
    case Formula::Kind::at_least:
      return at_least(formula.bound, body);
    case Formula::Kind::at_most:
      return !at_least(formula.bound + 1, body);
    default:
      return graph_->conjunction(
          {at_least(formula.bound, body), !at_least(formula.bound + 1, body)});
  }
}

Node Importer::convert(const Formula& formula, Scope& scope, std::uint32_t level) {
  if (is_quantifier(formula.kind)) {
    return convert_quantifier(formula, scope, level);
  }
  std::vector<Term> terms;
  for (const Argument& argument : formula.arguments) {
    terms.push_back(term(argument, scope));
  }
  std::vector<Node> operands;
  for (const Formula& operand : formula.operands) {
    operands.push_back(convert(operand, scope, level));
  }
  switch (formula.kind) {
    case Formula::Kind::atom:
      return graph_->atom(predicate(formula.predicate), std::move(terms));
    case Formula::Kind::equality:
      return graph_->equality(terms[0], terms[1]);
    case Formula::Kind::negation:
      return !operands[0];
    case Formula::Kind::conjunction:
      return graph_->conjunction(operands);
    case Formula::Kind::disjunction:
      return graph_->disjunction(std::move(operands));
    case Formula::Kind::implication:
      return graph_->disjunction({!operands[0], operands[1]});
    case Formula::Kind::equivalence:
      return graph_->equivalence(operands[0], operands[1]);
    default:
      return Node::truth(formula.kind == Formula::Kind::truth);
  }
}

Factor Importer::import(const Statement& statement, bool distinct) {
  std::vector<Argument> numbered;
  Scope scope = scope_of(statement.formula, numbered);
  Factor factor{.span = statement.span};
  std::vector<Node> apart;
  for (const auto& [argument, held] : scope) {
    if (!argument.constant) {
      factor.variables.push_back(held);
      apart.push_back(distinct ? differs_from(held, scope) : Node::truth(true));
    }
  }
  // Leading universals are freed first, because conversion could move them into the formula.
  const Formula* body = &statement.formula;
  auto level = static_cast<std::uint32_t>(numbered.size());
  const bool frees_universals = !statement.weight && has_relation_;
  while (frees_universals && body->kind == Formula::Kind::forall && !body->other) {
    const Argument& binder = body->arguments[0];
    factor.variables.push_back({Term::Kind::variable, domain(binder.domain), level++});
    scope.emplace_back(binder, factor.variables.back());
    body = &body->operands[0];
  }
  factor.formula = convert(*body, scope, level);
  const Node guard = graph_->conjunction(apart);
  factor.formula = statement.weight ? graph_->conjunction({guard, factor.formula})
                                    : graph_->disjunction({!guard, factor.formula});
  if (frees_universals) {
    free_universals(factor);
  }
  return factor;
}

// A hard formula means the same with and without a leading FORALL. In a model with a relation
// the free variable is better, because it can serve as an index.
void Importer::free_universals(Factor& factor) const {
  const auto is_universal = [&](Node node) {
    const Gate& gate = graph_->gate(node);
    return node.negated() && gate.kind == Gate::Kind::at_least && gate.bound == 1;
  };
  while (is_universal(factor.formula)) {
    const Gate& quantifier = graph_->gate(factor.formula);
    factor.variables.push_back(quantifier.terms[0]);
    factor.formula = !quantifier.operands[0];
  }
}

Factor Importer::import_agreement(const Statement& left, const Statement& right) {
  std::vector<Argument> numbered;
  Scope left_scope = scope_of(left.formula, numbered);
  Scope right_scope = scope_of(right.formula, numbered);
  Factor factor{.span = right.span};
  std::uint32_t level = 0;
  for (const Argument& variable : numbered) {
    factor.variables.push_back({Term::Kind::variable, domain(variable.domain), level++});
  }
  const Node first = convert(left.formula, left_scope, level);
  factor.formula = graph_->equivalence(first, convert(right.formula, right_scope, level));
  return factor;
}

}  // namespace aggcheck
