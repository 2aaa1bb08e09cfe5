#include "formulas/nets/resolution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formulas/aggregators/nodes.hpp"
#include "formulas/aggregators/point_value.hpp"
#include "formulas/nets/table_builder.hpp"
#include "formulas/reading/declarations.hpp"
#include "formulas/reading/inference.hpp"

namespace aggcheck {
namespace {

/// All that the text says of one predicate.
struct NodeLines {
  std::vector<const WrittenRow*> rows;
  const WrittenAggregator* aggregator = nullptr;
  const WrittenRule* rule = nullptr;

  [[nodiscard]] bool is_node() const { return !rows.empty() || aggregator != nullptr; }
};

std::vector<NodeLines> lines_by_predicate(const NetText& text, const NetNames& names) {
  std::vector<NodeLines> all(names.vocabulary().relations.size());
  for (const WrittenRow& row : text.rows) {
    all[names.predicate(row.child)].rows.push_back(&row);
  }
  for (const WrittenAggregator& line : text.aggregators) {
    NodeLines& lines = all[names.predicate(line.child)];
    if (lines.is_node()) {
      const Span& other =
          lines.aggregator != nullptr ? lines.aggregator->span : lines.rows[0]->span;
      throw InputError({line.span, fmt::format("'{}' is defined twice", line.child.predicate),
                        fmt::format("{} defines it too; a node has one table or one aggregator",
                                    place_name(other, line.span))});
    }
    lines.aggregator = &line;
  }
  return all;
}

void add_rules(const NetText& text, const NetNames& names, std::vector<NodeLines>& all) {
  for (const WrittenRule& rule : text.rules) {
    NodeLines& lines = all[names.predicate(rule.node)];
    const std::string& name = rule.node.predicate;
    require_variables(rule.node, names);
    if (lines.rows.empty()) {
      throw InputError({rule.span, fmt::format("'{}' has no table for this rule to combine", name),
                        lines.is_node() ? "an aggregator takes 'when' and 'default' on its own line"
                                        : "give it rows, or remove the rule"});
    }
    if (std::exchange(lines.rule, &rule) != nullptr) {
      throw InputError({rule.span, fmt::format("'{}' has a combining rule already", name),
                        "a node has one rule"});
    }
  }
}

/// Where a file declares predicates, one that is neither declared nor defined is a slip.
void check_inputs(const std::vector<NodeLines>& all, const NetNames& names, Inputs inputs) {
  for (PredicateId id = 0; id < all.size(); ++id) {
    if (all[id].is_node()) {
      continue;
    }
    const Predicate& predicate = names.model().predicates[id];
    if (inputs == Inputs::refused) {
      throw InputError({predicate.span, fmt::format("'{}' has no table", predicate.name),
                        "check its spelling and letter case, or give its probability in a row "
                        "such as P(Smart(s)) = 1/2"});
    }
    if (!names.is_declared(id) && names.is_declared(0)) {
      throw InputError({predicate.span,
                        fmt::format("the input '{}' is not declared", predicate.name),
                        "check its spelling and letter case, or declare it, or give it a row"});
    }
  }
}

class NodeResolver {
 public:
  explicit NodeResolver(NetNames& names) : names_(names) {
    std::vector<Draft> drafts(1);
    drafts[0].model = names.model();
    declared_ = gather_declarations(drafts);
  }

  SpecNode table(const NodeLines& lines) {
    SpecNode node = table_node(lines.rows, names_);
    if (lines.rule == nullptr) {
      if (!node.counted.empty()) {
        throw InputError(
            {node.span,
             fmt::format("'{}' needs a combining rule, as it has parents for each value of '{}'",
                         node.predicate, node.counted[0].name),
             fmt::format("add a line such as #combine {} average", node.predicate)});
      }
      return node;
    }
    const WrittenRule& rule = *lines.rule;
    if (names_.value_place(names_.predicate(node.predicate)) &&
        rule.rule != CombiningRule::average) {
      throw InputError({rule.span, "a noisy rule needs a node that is true or false",
                        "a node with a functional argument takes the rule average"});
    }
    std::get<NodeTable>(node.law).rule = rule.rule;
    add_guard(node, rule);
    if (node.guard && node.fallback.empty()) {
      if (rule.rule == CombiningRule::average) {
        throw InputError({rule.span, "an average with 'when' needs a default",
                          "it serves when no instance is kept, as in 'default 1/2'"});
      }
      node.fallback = with_complement({.number = rule.rule == CombiningRule::noisy_and ? 1 : 0});
    }
    return node;
  }

  SpecNode aggregator(const WrittenAggregator& line) {
    const WrittenLiteral& child = line.child;
    const PredicateId id = names_.predicate(child);
    if (child.negated || names_.value_place(id)) {
      throw InputError({child.span, "an aggregator is the probability that an atom is true",
                        child.negated ? "remove the '!', and write 1 - (...) for the opposite"
                                      : "a node with a functional argument takes a table"});
    }
    require_variables(child, names_);
    SpecNode node{.predicate = child.predicate, .index = child.arguments, .span = line.span};
    for (std::size_t place = 0; place < node.index.size(); ++place) {
      node.index[place].domain = names_.model().predicates[id].slots[place].domain;
    }
    const Formula atom = atom_formula(node.predicate, node.index);
    node.values = {negated(atom), atom};
    std::vector<const WrittenFormula*> written{&line.formula};
    if (line.guard) {
      written.push_back(&*line.guard);
    }
    std::vector<Formula> formulas = with_domains(atom, written);
    add_counted(node, formulas[0]);
    node.law = NodeAggregator{line.probability, std::move(formulas[0])};
    if (line.guard) {
      node.guard = std::move(formulas[1]);
    }
    add_default(node, line);
    const aggregators::Tree tree = aggregator_of(node, symbols());
    if (node.guard && node.fallback.empty()) {
      node.fallback = with_complement(value_without_instances(tree, line));
    }
    return node;
  }

 private:
  /// The parameters, with no values.
  const Weights& symbols() {
    if (!symbols_) {
      symbols_.emplace(names_.model().parameters, std::vector<const Expression*>());
    }
    return *symbols_;
  }

  static Expression value_without_instances(const aggregators::Tree& tree,
                                            const WrittenAggregator& line) {
    const std::optional<Real> value = aggregators::point_value(tree, 0, 0);
    if (!value || sign(*value) == -1 || sign(1 - *value) == -1) {
      throw InputError({line.span, "with 'when' this aggregator needs a default",
                        "it has no one probability at n = 0, when no instance is kept; add one, as "
                        "in 'default 1/2'"});
    }
    return to_expression(*value);
  }

  void add_guard(SpecNode& node, const WrittenRule& rule) {
    if (rule.guard) {
      const Formula& parents = std::get<NodeTable>(node.law).rows.front().condition;
      node.guard = with_domains(conjunction_of({node.values[0], parents}), {&*rule.guard})[0];
    }
    add_default(node, rule);
  }

  /// For a node that has its guard.
  template <typename Line>
  void add_default(SpecNode& node, const Line& line) {
    node.rule_span = line.span;
    if (node.guard) {
      add_counted(node, *node.guard);
    }
    if (line.fallback.empty()) {
      return;
    }
    if (!node.guard) {
      throw InputError({line.span, "without 'when' the default would never serve",
                        "add a guard, or remove the default"});
    }
    node.fallback = default_of(names_.predicate(node.predicate), line.fallback, names_);
  }

  static void add_counted(SpecNode& node, const Formula& formula) {
    for (const Argument& variable : free_variables(formula)) {
      if (std::ranges::count(node.index, variable) + std::ranges::count(node.counted, variable) ==
          0) {
        node.counted.push_back(variable);
      }
    }
  }

  /// The formulas of one line, with their domains. They share their variables with `known`, which
  /// is made of literals.
  std::vector<Formula> with_domains(const Formula& known,
                                    const std::vector<const WrittenFormula*>& written) {
    std::vector<Draft> drafts(1);
    std::deque<DraftStatement>& entries = drafts[0].statements;
    add_implied(drafts[0], {.formula = known, .span = written[0]->span});
    for (const WrittenFormula* one : written) {
      entries.push_back({.statement = {.formula = one->formula, .span = one->span}});
      for (const Span& place : one->places) {
        entries.back().places.push_back({place.offset, place.length});
      }
    }
    infer_domains(drafts, declared_, true);
    entries.pop_front();
    std::vector<Formula> formulas;
    formulas.reserve(entries.size());
    for (DraftStatement& entry : entries) {
      names_.add_arguments(entry.statement.formula, entry.statement.span);
      formulas.push_back(std::move(entry.statement.formula));
    }
    return formulas;
  }

  NetNames& names_;
  Declared declared_;
  std::optional<Weights> symbols_;
};

/// A node on the path of a search, and its parents that are still to be followed.
struct Visit {
  std::size_t node = 0;
  NameSet parents;
};

InputError cycle_through(std::size_t start, const std::vector<Visit>& path,
                         const Specification& nodes) {
  std::vector<std::string> names{nodes[start].predicate};
  for (auto visit = path.rbegin(); names.size() == 1 || names.back() != names[0]; ++visit) {
    names.push_back(nodes[visit->node].predicate);
  }
  return InputError({nodes[start].span,
                     fmt::format("the net has a cycle: {}", fmt::join(names, " -> ")),
                     "no node may be its own ancestor, through parents or guards"});
}

Specification parents_first(const Specification& nodes) {
  enum class State { unseen, on_path, done };
  std::map<std::string, std::size_t> positions;
  for (const SpecNode& node : nodes) {
    positions.emplace(node.predicate, positions.size());
  }
  Specification ordered;
  ordered.reserve(nodes.size());
  std::vector<State> states(nodes.size());
  std::vector<Visit> path;
  const auto enter = [&](std::size_t node) {
    if (states[node] == State::on_path) {
      throw cycle_through(node, path, nodes);
    }
    if (states[node] == State::unseen) {
      states[node] = State::on_path;
      path.push_back({node, parents_of(nodes[node])});
    }
  };
  for (std::size_t start = 0; start < nodes.size(); ++start) {
    for (enter(start); !path.empty();) {
      auto& [node, parents] = path.back();
      if (parents.empty()) {
        states[node] = State::done;
        ordered.push_back(nodes[node]);
        path.pop_back();
      } else if (const auto parent = positions.find(parents.extract(parents.begin()).value());
                 parent != positions.end()) {
        enter(parent->second);
      }
    }
  }
  return ordered;
}

}  // namespace

Specification resolve_net(const NetText& text, NetNames& names, Inputs inputs) {
  std::vector<NodeLines> all = lines_by_predicate(text, names);
  check_inputs(all, names, inputs);
  add_rules(text, names, all);
  NodeResolver resolver(names);
  Specification nodes;
  nodes.reserve(all.size());
  for (const NodeLines& lines : all) {
    if (lines.is_node()) {
      nodes.push_back(lines.rows.empty() ? resolver.aggregator(*lines.aggregator)
                                         : resolver.table(lines));
    }
  }
  return parents_first(nodes);
}

}  // namespace aggcheck
