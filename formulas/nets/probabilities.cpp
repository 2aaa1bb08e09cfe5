#include "formulas/nets/probabilities.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/aggregators/nodes.hpp"
#include "formulas/aggregators/point_value.hpp"
#include "formulas/aggregators/reader.hpp"
#include "formulas/reading/reader.hpp"

namespace aggcheck {
namespace {

using Expressions = std::vector<const Expression*>;

/// The samples of the parameters make an aggregator a probability at least up to this size.
constexpr std::uint64_t largest_sampled_size = 3;

/// Whether the bound had to move. `direction` is 1 for a lower bound and -1 for an upper one.
bool tighten(std::optional<Bound>& bound, const std::optional<Bound>& other, int direction) {
  const int side = !other ? -1 : !bound ? 1 : direction * cln::compare(other->value, bound->value);
  const bool moves = side > 0 || (side == 0 && bound->included && !other->included);
  bound = moves ? other : bound;
  return moves;
}

void replace_within(Expression& weight, const std::string& name, const Expression& value) {
  if (weight.kind == Expression::Kind::parameter && weight.parameter == name) {
    weight = value;
    return;
  }
  for (Expression& operand : weight.operands) {
    replace_within(operand, name, value);
  }
}

bool is_noisy(const Expression& expression) {
  const std::string name = aggregators::name_of(expression);
  return (name == "noisy-or" || name == "noisy-and") && expression.operands.size() == 1;
}

/// Adds the parts of an aggregator that are probabilities themselves: the results of its choices,
/// and the argument of a noisy rule.
void add_results(const Expression& aggregator, Expressions& results) {
  const std::vector<Expression>& operands = aggregator.operands;
  if (is_noisy(aggregator) || (aggregator.kind == Expression::Kind::sum && operands.size() == 1)) {
    add_results(operands[0], results);
  } else if (aggregators::name_of(aggregator) == "if" && operands.size() == 3) {
    add_results(operands[1], results);
    add_results(operands[2], results);
  } else {
    results.push_back(&aggregator);
  }
}

/// Adds the bases of the powers whose exponents are not plain numbers.
void add_bases(const Expression& aggregator, Expressions& bases) {
  const std::vector<Expression>& operands = aggregator.operands;
  const bool is_power = aggregator.kind == Expression::Kind::power ||
                        (aggregators::name_of(aggregator) == "pow" && operands.size() == 2);
  if (is_noisy(aggregator) || (is_power && !rational_value(operands[1]))) {
    bases.push_back(&operands.front());
  }
  for (const Expression& operand : operands) {
    add_bases(operand, bases);
  }
}

Expressions parts_of_aggregators(const Specification& specification,
                                 void (*add)(const Expression&, Expressions&)) {
  Expressions parts;
  for (const SpecNode& node : specification) {
    if (const auto* aggregator = std::get_if<NodeAggregator>(&node.law)) {
      add(aggregator->probability, parts);
    }
  }
  return parts;
}

/// The names that stand alone in some of the expressions.
NameSet bare_names(const Expressions& expressions) {
  NameSet names;
  for (const Expression* expression : expressions) {
    if (expression->kind == Expression::Kind::parameter) {
      names.insert(expression->parameter);
    }
  }
  return names;
}

/// Expressions that are defined just where the numbers of a net are as they must be.
class Limits {
 public:
  /// The root of p (1 - p) is defined just where p is a probability.
  void add_probability(const Real& value, const Span& span) {
    add(Expression::Kind::sqrt, value * (1 - value), span);
  }

  void add_aggregator(const SpecNode& node, const Weights& weights) {
    const Expression& written = std::get<NodeAggregator>(node.law).probability;
    if (!aggregators::has_parameters(written, weights)) {
      return;
    }
    Expressions bases;
    add_bases(written, bases);
    for (const Expression* base : bases) {
      const aggregators::Tree tree = aggregators::tree_of(*base, weights.bindings());
      add(Expression::Kind::log, aggregators::point_value(tree, 1, 1).value_or(1), base->span);
    }
    const aggregators::Tree tree = aggregator_of(node, weights);
    for (std::uint64_t size = 1; size <= (node.counted.empty() ? 1 : largest_sampled_size);
         ++size) {
      for (std::uint64_t ones = 0; ones <= size; ++ones) {
        add_probability(aggregators::point_value(tree, size - ones, ones).value_or(0),
                        written.span);
      }
    }
  }

  [[nodiscard]] const std::vector<Expression>& all() const { return all_; }

 private:
  void add(Expression::Kind kind, const Real& operand, const Span& span) {
    if (operand.has_parameters() && seen_.emplace(kind, operand).second) {
      all_.push_back(applied(kind, to_expression(operand), span));
    }
  }

  std::vector<Expression> all_;
  std::set<std::pair<Expression::Kind, Real>> seen_;
};

void require_distribution(const SpecNode& node, const std::vector<Expression>& probabilities,
                          const Span& span, const Weights& weights) {
  std::vector<Real> values;
  values.reserve(probabilities.size());
  for (const Expression& probability : probabilities) {
    values.push_back(weights.value(probability));
  }
  const Real total = sum(values);
  if (is_zero(1 - total) == Answer::yes) {
    return;
  }
  std::string hint = "for each choice of the parents' values they must sum to exactly one";
  for (std::size_t value = probabilities.size(); value-- > 0;) {
    if (const std::vector<Argument> named = named_constants(node.values[value]);
        !probabilities[value].span.source && !named.empty()) {
      hint = fmt::format("the row for the value {} is missing", named[0].name);
    }
  }
  throw InputError({span,
                    fmt::format("the probabilities of '{}' sum to {}, not to one", node.predicate,
                                to_string(total)),
                    hint});
}

void require_distributions(const SpecNode& node, const Weights& weights) {
  if (node.guard) {
    require_distribution(node, node.fallback, node.rule_span, weights);
  }
  if (const auto* table = std::get_if<NodeTable>(&node.law)) {
    for (const TableRow& row : table->rows) {
      require_distribution(node, row.probabilities, row.span, weights);
    }
  }
}

}  // namespace

std::vector<const Expression*> written_probabilities(const Specification& specification) {
  Expressions written;
  for (const SpecNode& node : specification) {
    std::ranges::copy_if(
        probabilities_in(node), std::back_inserter(written),
        [](const Expression* probability) { return probability->span.source != nullptr; });
  }
  return written;
}

void add_parameter(std::vector<Parameter>& parameters, const Parameter& parameter) {
  const auto known = std::ranges::find(parameters, parameter.name, &Parameter::name);
  if (known == parameters.end()) {
    parameters.push_back(parameter);
    return;
  }
  tighten(known->lower, parameter.lower, 1);
  tighten(known->upper, parameter.upper, -1);
}

void replace_parameter(Model& model, const std::string& name, const Expression& value) {
  for (Statement& statement : model.statements) {
    if (statement.weight) {
      replace_within(*statement.weight, name, value);
    }
  }
  for (SpecNode& node : model.specification) {
    for (Expression* probability : probabilities_in(node)) {
      replace_within(*probability, name, value);
    }
    if (auto* aggregator = std::get_if<NodeAggregator>(&node.law)) {
      replace_within(aggregator->probability, name, value);
    }
  }
}

std::vector<Parameter> keep_to_probabilities(Model& model, const Expressions& more) {
  NameSet names = bare_names(more);
  names.merge(bare_names(written_probabilities(model.specification)));
  names.merge(bare_names(parts_of_aggregators(model.specification, add_results)));
  std::vector<Parameter> narrowed;
  for (Parameter& parameter : model.parameters) {
    if (!names.contains(parameter.name)) {
      continue;
    }
    const bool raised = tighten(parameter.lower, Bound{0, true}, 1);
    if (tighten(parameter.upper, Bound{1, true}, -1) || raised) {
      narrowed.push_back(parameter);
    }
    if (parameter.lower->value >= parameter.upper->value) {
      throw InputError({parameter.span,
                        fmt::format("'{}' is a probability, but its range is not", parameter.name),
                        "give it a range within [0,1]"});
    }
  }
  return narrowed;
}

Weights weights_with(std::vector<Parameter> parameters, Expressions weights,
                     const std::map<std::string, std::string>& settings,
                     const Specification& specification, const Expressions& more) {
  std::map<std::string, Expression> values;
  for (const auto& [name, text] : settings) {
    values.emplace(name, read_expression({.name = "--set " + name, .text = text}));
  }
  const NameSet bases = bare_names(parts_of_aggregators(specification, add_bases));
  for (Parameter& parameter : parameters) {
    if (bases.contains(parameter.name) && !settings.contains(parameter.name)) {
      tighten(parameter.lower, Bound{0, false}, 1);
    }
  }
  Expressions probabilities = written_probabilities(specification);
  probabilities.insert(probabilities.end(), more.begin(), more.end());
  weights.insert(weights.end(), probabilities.begin(), probabilities.end());
  Weights plain(parameters, weights, values);
  Limits limits;
  for (const Expression* probability : probabilities) {
    const Real value = probability_of(*probability, plain);
    if (probability->kind != Expression::Kind::parameter) {
      limits.add_probability(value, probability->span);
    }
  }
  for (const SpecNode& node : specification) {
    if (std::holds_alternative<NodeAggregator>(node.law)) {
      limits.add_aggregator(node, plain);
    }
  }
  Weights limited =
      limits.all().empty() ? std::move(plain) : Weights(parameters, weights, values, limits.all());
  for (const SpecNode& node : specification) {
    require_distributions(node, limited);
  }
  return limited;
}

Real probability_of(const Expression& written, const Weights& weights) {
  Real value = weights.value(written);
  if (sign(value) == -1 || sign(1 - value) == -1) {
    throw InputError({written.span, fmt::format("{} is not a probability", to_string(value)),
                      "a probability lies between 0 and 1"});
  }
  return value;
}

}  // namespace aggcheck
