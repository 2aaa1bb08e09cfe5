#include "formulas/nets/table_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formulas/syntax/constructors.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

/// The probabilities that the text gives for some values of one row.
using Given = std::map<Value, Expression>;

struct PartialRow {
  Given given;
  Span span;
};

void give(Given& given, Value value, const Expression& probability, const Span& span) {
  if (!given.emplace(value, probability).second) {
    throw InputError({span, "this probability is given already", "remove one of the two"});
  }
}

Expression one_minus(const Expression& probability) {
  if (const std::optional<Rational> value = rational_value(probability)) {
    return {.number = 1 - *value};
  }
  return {.kind = Expression::Kind::sum,
          .operands = {{.number = 1}, applied(Expression::Kind::negation, probability, {})}};
}

/// Of two values, one implies the other. Of more, those that are not given have no probability.
std::vector<Expression> completed(const Given& given, Value values) {
  std::vector<Expression> probabilities(values);
  for (const auto& [value, probability] : given) {
    probabilities[value] = probability;
    if (values == 2 && given.size() == 1) {
      probabilities[1 - value] = one_minus(probability);
    }
  }
  return probabilities;
}

/// Puts one table together from its rows.
class RowCollector {
 public:
  RowCollector(PredicateId id, const NetNames& names) : id_(id), names_(names), node_(blank(id)) {}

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
    give(partial.given, value, row.probability, row.span);
  }

  SpecNode finish() && {
    SpecNode node{.predicate = name(), .span = node_.span};
    const std::vector<Term> own(node_.variables.begin(),
                                node_.variables.begin() + static_cast<std::ptrdiff_t>(node_.arity));
    for (const Term variable : node_.variables) {
      (variable.index < node_.arity ? node.index : node.counted).push_back(argument_of(variable));
    }
    for (Value value = 0; value < node_.values; ++value) {
      node.values.push_back(literal_of({id_, own}, value));
    }
    std::vector<TableRow>& rows = std::get<NodeTable>(node.law).rows;
    std::vector<Value> key(node_.parents.size());
    do {
      Conjuncts literals;
      for (const NodeAtom& parent : node_.parents) {
        literals.push_back(literal_of(parent, key[literals.size()]));
      }
      const auto row = rows_.find(key);
      if (row == rows_.end()) {
        throw InputError({node_.span, fmt::format("the table of '{}' has a missing row", name()),
                          "add the row for " + parents_text(conjunction_of(literals))});
      }
      rows.push_back({conjunction_of(std::move(literals)),
                      completed(row->second.given, node_.values), row->second.span});
    } while (advance(key));
    return node;
  }

 private:
  [[nodiscard]] const Relation& relation(PredicateId id) const {
    return names_.vocabulary().relations[id];
  }
  [[nodiscard]] const std::string& name() const { return relation(id_).name; }
  [[nodiscard]] NetNode blank(PredicateId id) const { return blank_node(id, names_); }

  Term new_variable(const std::string& variable, DomainId domain) {
    node_.variables.push_back(
        {Term::Kind::variable, domain, static_cast<std::uint32_t>(node_.variables.size())});
    node_.variable_names.push_back(variable);
    return node_.variables.back();
  }

  /// A row may call the child's arguments as it likes.
  Value bind_child(const WrittenLiteral& child, bool first) {
    require_variables(child, names_);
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

  [[nodiscard]] Argument argument_of(Term term) const {
    const Population& population = names_.vocabulary().populations[term.domain];
    const bool constant = term.kind == Term::Kind::constant;
    return {constant ? population.named[term.index] : node_.variable_names[term.index],
            population.name, constant};
  }

  [[nodiscard]] Formula literal_of(const NodeAtom& atom, Value value) const {
    Formula formula = atom_formula(relation(atom.node).name);
    for (const Term term : atom.arguments) {
      formula.arguments.push_back(argument_of(term));
    }
    const std::optional<std::size_t> place = names_.value_place(atom.node);
    if (!place) {
      return with_value(std::move(formula), value == 1);
    }
    const Term member{Term::Kind::constant, relation(atom.node).domains[*place], value};
    formula.arguments.insert(formula.arguments.begin() + static_cast<std::ptrdiff_t>(*place),
                             argument_of(member));
    return formula;
  }

  PredicateId id_;
  const NetNames& names_;
  NetNode node_;
  /// What the current row calls the child's arguments.
  std::map<std::string, Term> scope_;
  std::map<std::vector<Value>, PartialRow> rows_;
};

}  // namespace

NetNode blank_node(PredicateId id, const NetNames& names) {
  NetNode node{.value_place = names.value_place(id)};
  if (node.value_place) {
    const Vocabulary& vocabulary = names.vocabulary();
    const DomainId values = vocabulary.relations[id].domains[*node.value_place];
    node.values = static_cast<Value>(vocabulary.populations[values].named.size());
  }
  return node;
}

void require_variables(const WrittenLiteral& literal, const NetNames& names) {
  const std::optional<std::size_t> value_place = names.value_place(names.predicate(literal));
  std::set<std::string> seen;
  for (std::size_t place = 0; place < literal.arguments.size(); ++place) {
    const Argument& argument = literal.arguments[place];
    if (place != value_place && (argument.constant || !seen.insert(argument.name).second)) {
      std::string hint = "one table, rule and frequency serve all individuals";
      if (argument.constant && !value_place) {
        hint += "; a node with many values marks their place, as in Grade(student, grade!)";
      }
      throw InputError(
          {literal.span, "the arguments of this node must be different variables", hint});
    }
  }
}

std::vector<Expression> default_of(PredicateId id, const std::vector<WrittenShare>& shares,
                                   const NetNames& names) {
  const NetNode node = blank_node(id, names);
  const Relation& relation = names.vocabulary().relations[id];
  Given given;
  for (const WrittenShare& share : shares) {
    if (share.value && !node.value_place) {
      throw InputError({share.span, fmt::format("'{}' is true or false", relation.name),
                        "its default is one probability"});
    }
    if (share.value) {
      const DomainId values = relation.domains[*node.value_place];
      give(given, names.constant(values, *share.value, share.span).index, share.probability,
           share.span);
      continue;
    }
    for (Value value = node.value_place ? 0 : 1; value < node.values; ++value) {
      give(given, value, share.probability, share.span);
    }
  }
  return completed(given, node.values);
}

std::vector<Expression> with_complement(Expression probability) {
  return completed({{1, std::move(probability)}}, 2);
}

SpecNode table_node(const std::vector<const WrittenRow*>& rows, const NetNames& names) {
  RowCollector collector(names.predicate(rows.front()->child), names);
  for (const WrittenRow* row : rows) {
    collector.add(*row);
  }
  return std::move(collector).finish();
}

}  // namespace aggcheck
