#include "properties/ground_model.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace aggcheck::properties {
namespace {

constexpr long double value_of_w = 0.7L;
constexpr long double value_of_alpha = 0.3L;

long double number_of(const oracle::Weight& weight) {
  const std::array<long double, oracle::unit_count> units{0.1L,
                                                          std::log(2.0L) / 2,
                                                          std::log(3.0L),
                                                          std::log(5.0L),
                                                          std::log(7.0L),
                                                          value_of_w,
                                                          std::log(value_of_alpha),
                                                          std::log(1 - value_of_alpha),
                                                          std::log(1 + std::exp(1.0L))};
  long double total = 0;
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    total += units[unit] * static_cast<long double>(weight.times[unit]);
  }
  return total;
}

long double number_of(const Expression& weight) {
  using Kind = Expression::Kind;
  long double inner = weight.kind == Kind::product ? 1 : 0;
  for (const Expression& operand : weight.operands) {
    inner = weight.kind == Kind::product ? inner * number_of(operand) : inner + number_of(operand);
  }
  switch (weight.kind) {
    case Kind::number:
      return cln::double_approx(weight.number);
    case Kind::parameter:
      return weight.parameter == "w" ? value_of_w : value_of_alpha;
    case Kind::negation:
      return -inner;
    case Kind::reciprocal:
      return 1 / inner;
    case Kind::log:
      return std::log(inner);
    case Kind::exp:
      return std::exp(inner);
    case Kind::sqrt:
      return std::sqrt(inner);
    default:
      return inner;
  }
}

template <class Named>
std::size_t place_named(const std::vector<Named>& list, const std::string& name) {
  return static_cast<std::size_t>(std::ranges::find(list, name, &Named::name) - list.begin());
}

/// The variables of one formula that were met so far, by population.
using Numbering = std::map<std::size_t, std::map<std::string, std::size_t>>;

oracle::Term oracle_term(const Argument& argument, const oracle::Vocabulary& vocabulary,
                         Numbering& numbering) {
  const std::size_t population = place_named(vocabulary.populations, argument.domain);
  const std::vector<std::string>& constants = vocabulary.populations.at(population).constants;
  if (argument.constant) {
    const auto index = std::ranges::find(constants, argument.name) - constants.begin();
    return {population, static_cast<std::size_t>(index), true};
  }
  std::map<std::string, std::size_t>& known = numbering[population];
  return {population, known.try_emplace(argument.name, known.size()).first->second};
}

oracle::Formula oracle_formula(const Formula& formula, const oracle::Vocabulary& vocabulary,
                               Numbering& numbering) {
  using Kind = oracle::Formula::Kind;
  if (formula.kind == Formula::Kind::truth || formula.kind == Formula::Kind::falsity) {
    return formula.kind == Formula::Kind::truth ? oracle::Formula() : !oracle::Formula();
  }
  // The oracle's kinds come in the same order, but it has no falsity.
  oracle::Formula result{.kind = static_cast<Kind>(static_cast<int>(formula.kind) - 1),
                         .predicate = place_named(vocabulary.predicates, formula.predicate),
                         .bound = formula.bound,
                         .other = formula.other};
  for (const Argument& argument : formula.arguments) {
    result.terms.push_back(oracle_term(argument, vocabulary, numbering));
  }
  for (const Formula& operand : formula.operands) {
    result.operands.push_back(oracle_formula(operand, vocabulary, numbering));
  }
  // Its connectives have two operands.
  while (result.operands.size() > 2) {
    oracle::Formula last = std::move(result.operands.back());
    result.operands.pop_back();
    result.operands.back() = oracle::joined(result.kind, result.operands.back(), std::move(last));
  }
  return result;
}

}  // namespace

void GroundModel::add(oracle::Formula formula, std::optional<long double> weight, bool distinct) {
  const auto unit = weight ? std::optional(oracle::weight(oracle::tenth)) : std::nullopt;
  counters_.emplace_back(oracle::Statement{unit, std::move(formula)}, distinct);
  weights_.push_back(weight.value_or(0));
}

void GroundModel::add(const oracle::Model& model, const oracle::Settings& settings) {
  for (const auto& [weight, formula] : model.statements) {
    add(formula, weight ? std::optional(number_of(with_settings(*weight, settings))) : std::nullopt,
        model.distinct);
  }
}

void GroundModel::add(const Model& model, const oracle::Vocabulary& vocabulary) {
  for (const Statement& statement : model.statements) {
    Numbering numbering;
    add(oracle_formula(statement.formula, vocabulary, numbering),
        statement.weight ? std::optional(number_of(*statement.weight)) : std::nullopt,
        model.distinct);
  }
}

long double GroundModel::weigh(const oracle::World& world, oracle::Effort& effort) const {
  long double total = 0;
  for (std::size_t place = 0; place < counters_.size(); ++place) {
    const std::optional<oracle::Weight> count = counters_[place].weigh(world, effort);
    if (!count) {
      return 0;
    }
    total += weights_[place] * static_cast<long double>(count->times[oracle::tenth]);
  }
  return std::exp(total);
}

std::vector<long double> GroundModel::by_children(oracle::World& world,
                                                  oracle::Effort& effort) const {
  const oracle::Assignments children(world, {oracle::Role::child}, false);
  const oracle::Assignments hidden(world, {oracle::Role::hidden}, false);
  std::vector<long double> weights;
  children.all([&] {
    weights.push_back(0);
    return hidden.all([&] {
      effort.spend();
      weights.back() += weigh(world, effort);
      return true;
    });
  });
  return weights;
}

oracle::Vocabulary with_hidden_of(oracle::Vocabulary vocabulary, const Model& model) {
  for (const std::string& name : model.hidden) {
    if (place_named(vocabulary.predicates, name) < vocabulary.predicates.size()) {
      continue;
    }
    oracle::Predicate hidden{.name = name, .role = oracle::Role::hidden};
    for (const Predicate::Slot& slot : find_predicate(model, name)->slots) {
      hidden.populations.push_back(place_named(vocabulary.populations, slot.domain));
    }
    vocabulary.predicates.push_back(std::move(hidden));
  }
  return vocabulary;
}

}  // namespace aggcheck::properties
