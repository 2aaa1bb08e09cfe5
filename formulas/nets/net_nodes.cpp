// Each connective and quantifier of a formula becomes a node that is certain given its parents, so
// that a guard, and what an aggregator counts, are literals.
#include "formulas/nets/net_nodes.hpp"

#include <algorithm>

#include "formulas/aggregators/nodes.hpp"
#include "formulas/aggregators/reader.hpp"
#include "formulas/nets/table_builder.hpp"
#include "formulas/syntax/constructors.hpp"

namespace aggcheck {
namespace {

using aggregators::Tree;

Distribution certain(bool truth) {
  return truth ? Distribution{0, 1} : Distribution{1, 0};
}

Rule rule_of(CombiningRule rule) {
  return rule == CombiningRule::average    ? Rule::average
         : rule == CombiningRule::noisy_or ? Rule::noisy_or
                                           : Rule::noisy_and;
}

bool connect(Formula::Kind kind, bool left, bool right) {
  switch (kind) {
    case Formula::Kind::conjunction:
      return left && right;
    case Formula::Kind::disjunction:
      return left || right;
    case Formula::Kind::implication:
      return !left || right;
    default:
      return left == right;
  }
}

/// Whether the expression is a weight too: it has no count, and none of an aggregator's functions.
bool is_plain_number(const Expression& expression, const Weights& weights) {
  if (expression.kind == Expression::Kind::parameter) {
    return weights.bindings().contains(expression.parameter);
  }
  return expression.kind <= Expression::Kind::sqrt &&
         std::ranges::all_of(expression.operands, [&](const Expression& operand) {
           return is_plain_number(operand, weights);
         });
}

/// A rule, and the rows where the formula is false and where it is true.
struct Combination {
  Rule rule = Rule::by_counts;
  Distribution if_false = certain(false);
  Distribution if_true = certain(true);
};

/// An aggregator that is a combining rule gets that rule, which has closed forms.
Combination combination_of(const Expression& aggregator, const Weights& weights) {
  const std::vector<Expression>& operands = aggregator.operands;
  if (aggregator.kind == Expression::Kind::sum && operands.size() == 1) {
    return combination_of(operands[0], weights);
  }
  if (is_plain_number(aggregator, weights)) {
    const Real chance = weights.value(aggregator);
    return {Rule::average, {1 - chance, chance}, {1 - chance, chance}};
  }
  const std::string name = aggregators::name_of(aggregator);
  if (name == "average" || name == "or" || name == "and") {
    return {name == "average" ? Rule::average : name == "or" ? Rule::noisy_or : Rule::noisy_and};
  }
  if ((name != "noisy-or" && name != "noisy-and") || !is_plain_number(operands.at(0), weights)) {
    return {};
  }
  const Real base = weights.value(operands[0]);
  return name == "noisy-or" ? Combination{.rule = Rule::noisy_or, .if_true = {base, 1 - base}}
                            : Combination{.rule = Rule::noisy_and, .if_false = {1 - base, base}};
}

class NodeMaker {
 public:
  NodeMaker(Net& net, const NetNames& names) : net_(net), names_(names) {
    for (PredicateId id = 0; id < net.vocabulary.relations.size(); ++id) {
      net.nodes.push_back(blank_node(id, names));
    }
  }

  void add(const SpecNode& specified) {
    const PredicateId id = names_.predicate(specified.predicate);
    NetNode node = with_variables(blank_node(id, names_), specified.index, specified.counted);
    node.span = specified.span;
    if (const auto* table = std::get_if<NodeTable>(&specified.law)) {
      set_rule(node, rule_of(table->rule));
      for (const TableRow& row : table->rows) {
        add_row(node, row);
      }
    } else {
      const auto& [probability, formula] = std::get<NodeAggregator>(specified.law);
      combine(node, formula, combination_of(probability, net_.weights));
      node.aggregator = aggregator_of(specified, net_.weights);
      node.aggregator_has_parameters = aggregators::has_parameters(probability, net_.weights);
    }
    if (specified.guard) {
      node.guard = literal_of(*specified.guard, node);
      node.fallback = values_of(specified.fallback);
    }
    net_.nodes[id] = std::move(node);
  }

 private:
  [[nodiscard]] NetNode with_variables(NetNode node, std::vector<Argument> own,
                                       const std::vector<Argument>& counted = {}) const {
    node.arity = own.size();
    own.insert(own.end(), counted.begin(), counted.end());
    for (const Argument& variable : own) {
      node.variables.push_back({Term::Kind::variable, names_.domain_named(variable.domain),
                                static_cast<std::uint32_t>(node.variables.size())});
      node.variable_names.push_back(variable.name);
    }
    return node;
  }

  static void set_rule(NetNode& node, Rule rule) {
    node.rule = rule;
    node.fallback = certain(rule == Rule::noisy_and);
  }

  [[nodiscard]] Distribution values_of(const std::vector<Expression>& probabilities) const {
    Distribution row;
    row.reserve(probabilities.size());
    for (const Expression& probability : probabilities) {
      row.push_back(net_.weights.value(probability));
    }
    return row;
  }

  void add_row(NetNode& node, const TableRow& row) {
    const Formula& condition = row.condition;
    std::vector<Formula> literals = condition.operands;
    if (condition.kind != Formula::Kind::conjunction && condition.kind != Formula::Kind::truth) {
      literals = {condition};
    }
    node.parents.clear();
    std::vector<Value> key;
    for (const Formula& written : literals) {
      const Guard literal = literal_of(written, node);
      node.parents.push_back(literal.atom);
      key.push_back(literal.negated ? 0 : literal.value);
    }
    node.table.emplace(std::move(key), values_of(row.probabilities));
  }

  void combine(NetNode& node, const Formula& formula, const Combination& combination) {
    const Guard literal = literal_of(formula, node);
    set_rule(node, combination.rule);
    node.parents = {literal.atom};
    for (Value value = 0; value < net_.nodes[literal.atom.node].values; ++value) {
      node.table[{value}] = literal.admits(value) ? combination.if_true : combination.if_false;
    }
  }

  [[nodiscard]] std::vector<Term> terms_of(const std::vector<Argument>& arguments,
                                           const NetNode& scope) const {
    std::vector<Term> terms;
    terms.reserve(arguments.size());
    for (const Argument& argument : arguments) {
      const std::vector<std::string>& known = scope.variable_names;
      const auto place =
          static_cast<std::size_t>(std::ranges::find(known, argument.name) - known.begin());
      terms.push_back(argument.constant
                          ? names_.constant(names_.domain_named(argument.domain), argument.name, {})
                          : scope.variables.at(place));
    }
    return terms;
  }

  /// The literal that is true just where the formula is, in the variables of `scope`.
  Guard literal_of(const Formula& formula, const NetNode& scope) {
    if (formula.kind == Formula::Kind::negation) {
      Guard literal = literal_of(formula.operands[0], scope);
      literal.negated = !literal.negated;
      return literal;
    }
    if (formula.kind == Formula::Kind::atom) {
      return atom_literal(formula, scope);
    }
    const bool is_equality = formula.kind == Formula::Kind::equality;
    const std::vector<Argument> own = is_equality ? formula.arguments : free_variables(formula);
    NetNode node = with_variables(
        {}, own, is_quantifier(formula.kind) ? formula.arguments : std::vector<Argument>());
    if (is_equality) {
      node.rule = Rule::equality;
    } else if (is_quantifier(formula.kind)) {
      quantify(node, formula);
    } else if (formula.operands.empty()) {
      node.table[{}] = certain(formula.kind == Formula::Kind::truth);
    } else {
      join_halves(node, formula);
    }
    net_.nodes.push_back(std::move(node));
    return {.atom = {static_cast<PredicateId>(net_.nodes.size() - 1), terms_of(own, scope)}};
  }

  Guard atom_literal(const Formula& atom, const NetNode& scope) {
    const PredicateId id = names_.predicate(atom.predicate);
    const std::optional<std::size_t> place = names_.value_place(id);
    if (!place || atom.arguments[*place].constant) {
      const auto [node_atom, value] =
          split_value(net_.nodes[id], id, terms_of(atom.arguments, scope));
      return {node_atom, value};
    }
    const Argument& variable = atom.arguments[*place];
    const DomainId values = names_.domain_named(variable.domain);
    net_.value_ranges.insert(values);
    std::vector<Formula> cases;
    for (const std::string& value : net_.vocabulary.populations[values].named) {
      Formula named = atom;
      named.arguments[*place] = {value, variable.domain, true};
      cases.push_back(conjunction_of({equality_formula(variable, named.arguments[*place]), named}));
    }
    return literal_of(joined(Formula::Kind::disjunction, std::move(cases)), scope);
  }

  /// Two parents keep the table small, however long the chain of connectives is.
  void join_halves(NetNode& node, const Formula& formula) {
    const std::vector<Formula>& operands = formula.operands;
    const auto middle = operands.begin() + std::ssize(operands) / 2;
    const Guard left = literal_of(joined(formula.kind, {operands.begin(), middle}), node);
    const Guard right = literal_of(joined(formula.kind, {middle, operands.end()}), node);
    node.parents = {left.atom, right.atom};
    for (Value first = 0; first < net_.nodes[left.atom.node].values; ++first) {
      for (Value second = 0; second < net_.nodes[right.atom.node].values; ++second) {
        node.table[{first, second}] =
            certain(connect(formula.kind, left.admits(first), right.admits(second)));
      }
    }
  }

  void quantify(NetNode& node, const Formula& formula) {
    using Kind = Formula::Kind;
    const Kind kind = formula.kind;
    const Rule rule = kind == Kind::exists   ? Rule::noisy_or
                      : kind == Kind::forall ? Rule::noisy_and
                                             : Rule::by_counts;
    combine(node, formula.operands[0], {rule});
    const Tree excess = Tree(Tree::Kind::n1) - Tree(Real(Integer(formula.bound)));
    const auto holds = [](bool truth) { return Tree(Real(truth ? 1 : 0)); };
    node.aggregator = Tree(Tree::Kind::by_sign, {excess, holds(kind == Kind::at_most), holds(true),
                                                 holds(kind == Kind::at_least)});
  }

  Net& net_;
  const NetNames& names_;
};

}  // namespace

void add_nodes(Net& net, const NetNames& names) {
  NodeMaker maker(net, names);
  for (const SpecNode& node : net.model.specification) {
    maker.add(node);
  }
}

}  // namespace aggcheck
