#include "engine/counting/questions/subject.hpp"

#include <set>

#include "engine/aggregators/classification/node_ranges.hpp"
#include "engine/algebra/affordable.hpp"
#include "engine/counting/bayes_nets/net_marginal.hpp"
#include "engine/counting/marginals/equivalence.hpp"
#include "engine/counting/marginals/marginal_form.hpp"
#include "engine/counting/marginals/mln_marginal.hpp"
#include "engine/counting/marginals/sized_marginal.hpp"
#include "formulas/aggregators/point_value.hpp"
#include "formulas/nets/probabilities.hpp"
#include "formulas/numbers/allowance.hpp"
#include "formulas/questions/size_ranges.hpp"
#include "formulas/questions/size_weights.hpp"
#include "formulas/syntax/size_names.hpp"

namespace aggcheck {
namespace {

/// The entries of the tables and defaults, with those that are implied, the frequencies, and
/// the aggregators of one instance.
std::set<Real> all_probabilities(const Net& net) {
  std::set<Real> probabilities;
  for (const NetNode& node : net.nodes) {
    for (const auto& [parents, row] : node.table) {
      probabilities.insert(row.begin(), row.end());
    }
    probabilities.insert(node.fallback.begin(), node.fallback.end());
    for (std::uint64_t ones = 0; ones <= 1 && node.aggregator_has_parameters; ++ones) {
      const Real chance = aggregators::point_value(node.aggregator, 1 - ones, ones).value_or(0);
      probabilities.insert({chance, 1 - chance});
    }
    for (const auto& [value, frequency] : node.frequencies) {
      probabilities.insert({frequency, 1 - frequency});
    }
  }
  return probabilities;
}

}  // namespace

Subject::Subject(PosedQuestion posed, std::optional<Expression> frequency)
    : posed_(std::move(posed)), frequency_(std::move(frequency)) {
  // Each size gets weights of its own, so none is left out.
  for (Population& population : posed_.problem.vocabulary.populations) {
    population.least = 1;
  }
}

Problem Subject::mln_at(const Sizes& sizes) const {
  return model_for(posed_, sizes);
}

Subject::Subject(Question question, Net net, std::optional<Expression> frequency)
    : posed_{.question = std::move(question)},
      net_(std::move(net)),
      frequency_(std::move(frequency)) {
  Budget budget(Budget::default_steps);
  check_specification(net_->model.specification, net_->weights, budget);
}

std::vector<Parameter> Subject::free_parameters() const {
  std::vector<Parameter> parameters = model().parameters;
  std::erase_if(parameters, [&](const Parameter& parameter) {
    return question().settings.contains(parameter.name);
  });
  return parameters;
}

numbers::Bindings Subject::bindings() const {
  numbers::Bindings values;
  for (const Parameter& parameter : model().parameters) {
    values[parameter.name] =
        weights().value({.kind = Expression::Kind::parameter, .parameter = parameter.name});
  }
  return values;
}

std::vector<numbers::Condition> Subject::conditions() const {
  std::vector<Expression> written = net_ ? net_->written : std::vector<Expression>();
  std::set<Real> probabilities = net_ ? all_probabilities(*net_) : std::set<Real>();
  for (const Statement& statement : model().statements) {
    if (statement.weight) {
      written.push_back(*statement.weight);
    }
  }
  if (frequency_) {
    written.push_back(*frequency_);
    const Real frequency = weights().value(*frequency_);
    probabilities.insert({frequency, 1 - frequency});
  }
  numbers::Bindings values = bindings();
  std::vector<numbers::Condition> all;
  for (const Expression& weight : written) {
    for (const auto& [domain, span] : sized_domains(weight)) {
      values[size_name(domain)] = weights().value(size_expression(domain, span));
    }
    if (forbids(weight, values)) {
      continue;
    }
    const std::vector<numbers::Condition> own = numbers::evaluate(weight, values).conditions;
    all.insert(all.end(), own.begin(), own.end());
  }
  for (const Real& probability : probabilities) {
    if (numbers::possible_signs(probability).negative) {
      all.push_back({Expression::Kind::sqrt, probability});
    }
  }
  return all;
}

std::unique_ptr<Marginal> Subject::marginal(const Query& query, Budget& budget,
                                            const Progress& progress) const {
  if (net_) {
    return net_marginal(*net_, query, progress);
  }
  return sized_populations(posed_).empty() ? mln_marginal(posed_.problem, query, budget, progress)
                                           : sized_marginal(posed_, query, progress);
}

std::optional<ExactOrBall> Subject::given_frequency() const {
  return frequency_ ? std::optional(amount_of(probability_of(*frequency_, weights())))
                    : std::nullopt;
}

std::optional<ClassLevel> Subject::class_level(const Query& query, Marginal& marginal,
                                               Budget& budget) const {
  if (std::optional<ExactOrBall> frequency = given_frequency()) {
    return ClassLevel{std::move(*frequency)};
  }
  if (net_) {
    const NetNode& node = net_->nodes[query.predicate];
    const Value value = split_value(node, query.predicate, query.arguments).second;
    if (node.frequencies.contains(value)) {
      return ClassLevel{amount_of(node.frequencies.at(value))};
    }
    return ClassLevel{class_marginal(*net_, query, budget), ClassLevel::Origin::own_graph};
  }
  const std::optional<SizedValue> first =
      first_value(marginal, sizes_for(query, vocabulary()), budget);
  if (!first) {
    return std::nullopt;
  }
  return ClassLevel{first->value, ClassLevel::Origin::smallest_size, first->sizes};
}

ClassLevel Subject::required_class_level(const Query& query, Marginal& marginal,
                                         Budget& budget) const {
  std::optional<ClassLevel> level = class_level(query, marginal, budget);
  if (!level) {
    throw InputError({.span = {std::make_shared<const Source>(question().source)},
                      .message = "no world is possible at any size",
                      .hint = "the hard formulas contradict each other"});
  }
  return std::move(*level);
}

std::vector<MarginalForm> closed_form_of(Marginal& marginal, const Box& within, Budget& budget) {
  const auto tidy = [&](Budget& share) {
    const numbers::Allowance allowance(numbers::attempt_steps);
    return tidied(marginal.forms(share).value_or(std::vector<MarginalForm>()), within, share);
  };
  return if_affordable(budget, Budget::default_steps / 30, tidy)
      .value_or(std::vector<MarginalForm>());
}

}  // namespace aggcheck
