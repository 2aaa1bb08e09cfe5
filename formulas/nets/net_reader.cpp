#include "formulas/nets/net_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formulas/nets/net_names.hpp"
#include "formulas/nets/probabilities.hpp"

namespace aggcheck {
namespace {

/// The probabilities that the text gives for some values of one row.
struct PartialRow {
  std::map<Value, Real> given;
  Span span;
};

/// Puts one node together from its lines.
class NodeBuilder {
 public:
  NodeBuilder(PredicateId id, const NetNames& names, const Weights& weights)
      : id_(id), names_(names), weights_(weights), node_(blank(id)) {}

  void add(const WrittenRow& row) {
    const bool first = rows_.empty();
    scope_ = {};
    const Value value = bind_child(row.child, first);
    std::map<NodeAtom, Value> parents;
    for (const WrittenLiteral& literal : row.parents) {
      const auto [atom, parent_value] = resolve_value(literal);
      if (!parents.emplace(atom, parent_value).second) {
        throw InputError({literal.span, "this parent is in the row already", "remove one of them"});
      }
      if (first) {
        node_.parents.push_back(atom);
      }
    }
    node_.span = first ? row.span : node_.span;
    PartialRow& partial = rows_[key_of(parents, row.span)];
    partial.span = row.span;
    give(partial, value, row.probability, row.span);
  }

  void add(const WrittenRule& rule) {
    require_variables(rule.node);
    if (std::exchange(combined_, true)) {
      throw InputError({rule.span, fmt::format("'{}' has a combining rule already", name()),
                        "a node has one rule"});
    }
    if (node_.value_place && rule.rule != Rule::average) {
      throw InputError({rule.span, "a noisy rule needs a node that is true or false",
                        "a node with a functional argument takes the rule average"});
    }
    node_.rule = rule.rule;
    if (rule.guard) {
      scope_ = {};
      const auto [atom, value] = resolve(*rule.guard);
      node_.guard = {atom, value, rule.guard->negated};
    }
    node_.fallback = fallback_of(rule);
  }

  void add(const WrittenFrequency& frequency) {
    const WrittenLiteral& literal = frequency.node;
    require_variables(literal);
    Value value = literal.negated ? 0 : 1;
    if (node_.value_place) {
      if (literal.negated || literal.arguments.size() != node_.arity + 1) {
        throw InputError({literal.span, "the frequency is of one value of this node",
                          "name it, as in #frequency Grade(s,High) 1/4"});
      }
      value = value_named(literal.arguments[*node_.value_place].name, literal.span);
    }
    const Real probability = probability_of(frequency.probability, weights_);
    if (!node_.frequencies.emplace(value, probability).second) {
      throw InputError({literal.span, "this frequency is given already", "remove one of them"});
    }
    if (!node_.value_place) {
      node_.frequencies.emplace(1 - value, 1 - probability);
    }
  }

  void require_table() const {
    if (rows_.empty()) {
      throw InputError({names_.model().predicates[id_].span,
                        fmt::format("'{}' has no table", name()),
                        "check its spelling and letter case, or give its probability in a row "
                        "such as P(Smart(s)) = 1/2"});
    }
  }

  NetNode finish() && {
    if (node_.variables.size() > node_.arity && !combined_) {
      throw InputError(
          {node_.span,
           fmt::format("'{}' needs a combining rule, as it has parents for each value of '{}'",
                       name(), node_.variable_names[node_.arity]),
           fmt::format("add a line such as #combine {} average", name())});
    }
    std::vector<Value> key(node_.parents.size());
    do {
      const auto row = rows_.find(key);
      if (row == rows_.end()) {
        throw InputError({node_.span, fmt::format("the table of '{}' has a missing row", name()),
                          fmt::format("add the row for {}", condition(key))});
      }
      node_.table.emplace(key, completed(row->second));
    } while (advance(key));
    return std::move(node_);
  }

 private:
  [[nodiscard]] const Relation& relation(PredicateId id) const {
    return names_.vocabulary().relations[id];
  }
  [[nodiscard]] const std::string& name() const { return relation(id_).name; }

  /// A node that knows only its values.
  [[nodiscard]] NetNode blank(PredicateId id) const {
    NetNode node{.value_place = names_.value_place(id)};
    if (node.value_place) {
      node.values = static_cast<Value>(members(id, *node.value_place).size());
    }
    return node;
  }

  [[nodiscard]] const std::vector<std::string>& members(PredicateId id, std::size_t place) const {
    return names_.vocabulary().populations[relation(id).domains[place]].named;
  }

  [[nodiscard]] Value value_named(const std::string& value, const Span& span) const {
    return names_.constant(relation(id_).domains[node_.value_place.value()], value, span).index;
  }

  Term new_variable(const std::string& variable, DomainId domain) {
    node_.variables.push_back(
        {Term::Kind::variable, domain, static_cast<std::uint32_t>(node_.variables.size())});
    node_.variable_names.push_back(variable);
    return node_.variables.back();
  }

  void require_variables(const WrittenLiteral& literal) const {
    std::set<std::string> seen;
    for (std::size_t place = 0; place < literal.arguments.size(); ++place) {
      const Argument& argument = literal.arguments[place];
      if (place != node_.value_place && (argument.constant || !seen.insert(argument.name).second)) {
        throw InputError({literal.span, "the arguments of this node must be different variables",
                          "one table, rule and frequency serve all individuals"});
      }
    }
  }

  /// A row may call the child's arguments as it likes.
  Value bind_child(const WrittenLiteral& child, bool first) {
    require_variables(child);
    for (std::size_t place = 0; place < child.arguments.size(); ++place) {
      const Argument& argument = child.arguments[place];
      if (place == node_.value_place) {
        continue;
      }
      const Term variable = first ? new_variable(argument.name, relation(id_).domains[place])
                                  : node_.variables[scope_.size()];
      scope_.emplace(argument.name, variable);
    }
    node_.arity = scope_.size();
    return resolve_value(child).second;
  }

  Term variable_named(const std::string& variable, DomainId domain) {
    if (scope_.contains(variable)) {
      return scope_.at(variable);
    }
    const std::vector<std::string>& known = node_.variable_names;
    const auto from = known.begin() + static_cast<std::ptrdiff_t>(scope_.size());
    const auto found = std::find(from, known.end(), variable);
    return found == known.end() ? new_variable(variable, domain)
                                : node_.variables[static_cast<std::size_t>(found - known.begin())];
  }

  /// The literal's atom, whatever its sign.
  std::pair<NodeAtom, Value> resolve(const WrittenLiteral& literal) {
    const PredicateId id = names_.predicate(literal);
    std::vector<Term> terms;
    for (const Argument& argument : literal.arguments) {
      const DomainId domain = relation(id).domains[terms.size()];
      if (!argument.constant && terms.size() == names_.value_place(id)) {
        throw InputError({literal.span, fmt::format("'{}' is not a value", argument.name),
                          "a functional argument takes a constant, as in Grade(s, High)"});
      }
      terms.push_back(argument.constant ? names_.constant(domain, argument.name, literal.span)
                                        : variable_named(argument.name, domain));
      if (terms.back().domain != domain) {
        throw InputError({literal.span,
                          fmt::format("'{}' stands for members of two domains", argument.name),
                          "check the order of the arguments"});
      }
    }
    return split_value(blank(id), id, std::move(terms));
  }

  std::pair<NodeAtom, Value> resolve_value(const WrittenLiteral& literal) {
    auto [atom, value] = resolve(literal);
    if (literal.negated && blank(atom.node).values != 2) {
      throw InputError({literal.span, "a row names one value of each node",
                        "write a row for each of the other values"});
    }
    return {std::move(atom), literal.negated ? 1 - value : value};
  }

  [[nodiscard]] std::vector<Value> key_of(const std::map<NodeAtom, Value>& parents,
                                          const Span& span) const {
    std::vector<Value> key;
    for (const NodeAtom& parent : node_.parents) {
      if (parents.contains(parent)) {
        key.push_back(parents.at(parent));
      }
    }
    if (key.size() != node_.parents.size() || key.size() != parents.size()) {
      throw InputError({span, fmt::format("the rows of '{}' have different parents", name()),
                        fmt::format("give each row the parents of line {}", node_.span.line())});
    }
    return key;
  }

  void give(PartialRow& row, Value value, const Expression& probability, const Span& span) const {
    if (!row.given.emplace(value, probability_of(probability, weights_)).second) {
      throw InputError({span, "this probability is given already", "remove one of the two"});
    }
  }

  [[nodiscard]] Distribution completed(const PartialRow& row) const {
    Distribution distribution(node_.values);
    std::vector<Value> missing;
    for (Value value = 0; value < node_.values; ++value) {
      if (row.given.contains(value)) {
        distribution[value] = row.given.at(value);
      } else {
        missing.push_back(value);
      }
    }
    const Real total = sum(distribution);
    if (node_.values == 2 && missing.size() == 1) {
      distribution[missing[0]] = 1 - total;
    } else if (is_zero(1 - total) != Answer::yes) {
      throw InputError(
          {row.span,
           fmt::format("the probabilities of '{}' sum to {}, not to one", name(), to_string(total)),
           missing.empty() ? "for each choice of the parents' values they must sum to exactly one"
                           : fmt::format("the row for the value {} is missing",
                                         members(id_, node_.value_place.value())[missing[0]])});
    }
    return distribution;
  }

  [[nodiscard]] Distribution fallback_of(const WrittenRule& rule) const {
    if (!rule.guard && !rule.fallback.empty()) {
      throw InputError({rule.span, "without 'when' the default would never serve",
                        "add a guard, or remove the default"});
    }
    if (rule.fallback.empty()) {
      if (rule.guard && rule.rule == Rule::average) {
        throw InputError({rule.span, "an average with 'when' needs a default",
                          "it serves when no instance is kept, as in 'default 1/2'"});
      }
      return rule.rule == Rule::noisy_and ? Distribution{0, 1} : Distribution{1, 0};
    }
    PartialRow row{.span = rule.span};
    for (const WrittenShare& share : rule.fallback) {
      if (share.value.has_value() && !node_.value_place) {
        throw InputError({share.span, fmt::format("'{}' is true or false", name()),
                          "its default is one probability"});
      }
      for (Value value = 0; value < node_.values; ++value) {
        if (share.value ? value == value_named(*share.value, share.span)
                        : node_.value_place || value == 1) {
          give(row, value, share.probability, share.span);
        }
      }
    }
    return completed(row);
  }

  /// Moves to the next choice of the parents' values. False after the last.
  bool advance(std::vector<Value>& key) const {
    for (std::size_t parent = 0; parent < key.size(); ++parent) {
      if (++key[parent] < blank(node_.parents[parent].node).values) {
        return true;
      }
      key[parent] = 0;
    }
    return false;
  }

  [[nodiscard]] std::string condition(const std::vector<Value>& key) const {
    const auto name_of = [&](Term term) {
      return term.kind == Term::Kind::variable
                 ? node_.variable_names[term.index]
                 : names_.vocabulary().populations[term.domain].named[term.index];
    };
    std::vector<std::string> literals;
    for (const NodeAtom& parent : node_.parents) {
      literals.push_back(literal_text(names_.vocabulary(), blank(parent.node), parent,
                                      key[literals.size()], name_of));
    }
    return fmt::format("{}", fmt::join(literals, ", "));
  }

  PredicateId id_;
  const NetNames& names_;
  const Weights& weights_;
  NetNode node_;
  /// What the current row calls the child's arguments.
  std::map<std::string, Term> scope_;
  std::map<std::vector<Value>, PartialRow> rows_;
  bool combined_ = false;
};

}  // namespace

Net read_net(const Question& question) {
  NetText text = parse_net(question.source);
  const Weights weights = weights_of_net(text, question.settings);
  const NetNames names(text, question.fixed);
  std::vector<NodeBuilder> builders;
  for (PredicateId id = 0; id < names.vocabulary().relations.size(); ++id) {
    builders.emplace_back(id, names, weights);
  }
  for (const WrittenRow& row : text.rows) {
    builders[names.predicate(row.child)].add(row);
  }
  for (const NodeBuilder& builder : builders) {
    builder.require_table();
  }
  for (const WrittenRule& rule : text.rules) {
    builders[names.predicate(rule.node)].add(rule);
  }
  for (const WrittenFrequency& frequency : text.frequencies) {
    builders[names.predicate(frequency.node)].add(frequency);
  }
  Net net{.model = names.model(),
          .vocabulary = names.vocabulary(),
          .weights = weights,
          .warnings = names.warnings()};
  for (const Expression* probability : probabilities_in(text)) {
    net.written.push_back(*probability);
  }
  for (NodeBuilder& builder : builders) {
    net.nodes.push_back(std::move(builder).finish());
  }
  return net;
}

}  // namespace aggcheck
