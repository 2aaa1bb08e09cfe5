#include "engine/verdicts/diagnosis/rounding.hpp"

#include <cln/dfloat.h>
#include <cln/real.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/verdicts/deciding/counterexample.hpp"
#include "engine/verdicts/deciding/strategy.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck {
namespace {

constexpr std::uint64_t steps_for_all_trials = 2'000'000;
constexpr int max_trials = 20;
constexpr std::size_t max_statements = 200;

/// One unit of a decimal's last digit, if it has enough digits to look rounded.
std::optional<double> last_unit(const Rational& value) {
  constexpr double finest = 1e-13;
  Rational scaled = value;
  double unit = 1;
  for (; cln::denominator(scaled) != 1 && unit > finest; unit /= 10) {
    scaled = scaled * 10;
  }
  if (unit > 0.05 || cln::abs(scaled) < 2 || cln::abs(value) > 1000) {
    return std::nullopt;
  }
  return unit;
}

struct Fraction {
  Rational value;
  /// About how likely it is that so simple a fraction lies in so short an interval by chance.
  double chance = 1;
};

/// The simplest fraction in a positive interval; one of chance 1 where doubles cannot tell.
Fraction fraction_between(double low, double high) {
  constexpr double largest = 1e15;
  if (low <= 0 || high <= low || high > largest) {
    return {};
  }
  const Rational value =
      simplest_between(cln::rational(cln::cl_DF(low)), cln::rational(cln::cl_DF(high)));
  const double denominator = cln::double_approx(cln::denominator(value));
  return {value, denominator * denominator * (high - low)};
}

/// A simple number that rounds to the decimal: a fraction, a root, or a log of either.
std::optional<Real> likely_value(const Rational& decimal, double unit) {
  constexpr double plausible = 0.1;
  const double size = std::abs(cln::double_approx(decimal));
  const double low = size - unit;
  const double high = size + unit;
  std::optional<Real> best;
  double least_chance = plausible;
  const auto consider = [&](const Fraction& found, double penalty, Real (*image)(const Real&)) {
    if (found.chance * penalty < least_chance) {
      least_chance = found.chance * penalty;
      best = Real(decimal < 0 ? -1 : 1) * image(found.value);
    }
  };
  consider(fraction_between(low, high), 1, [](const Real& x) { return x; });
  consider(fraction_between(std::exp(low), std::exp(high)), 1,
           [](const Real& x) { return log(x); });
  consider(fraction_between(std::exp(2 * low), std::exp(2 * high)), 2,
           [](const Real& x) { return log(x) / 2; });
  consider(fraction_between(low * low, high * high), 2, [](const Real& x) { return sqrt(x); });
  return best;
}

/// The coarsest unit of the decimals in a weight that look rounded.
std::optional<double> tolerance_of(const Expression& weight) {
  std::optional<double> unit =
      weight.kind == Expression::Kind::number ? last_unit(weight.number) : std::nullopt;
  for (const Expression& operand : weight.operands) {
    unit = std::max(unit, tolerance_of(operand));
  }
  return unit;
}

Expression snapped(Expression weight) {
  if (weight.kind == Expression::Kind::number) {
    const std::optional<double> unit = last_unit(weight.number);
    const std::optional<Real> value = unit ? likely_value(weight.number, *unit) : std::nullopt;
    return value ? to_expression(*value) : weight;
  }
  for (Expression& operand : weight.operands) {
    operand = snapped(std::move(operand));
  }
  return weight;
}

/// Exact numbers that are not negative, by their approximate values.
using Candidates = std::map<double, Real>;

bool is_weight(const Expression& expression) {
  return expression.kind <= Expression::Kind::sqrt &&
         std::ranges::all_of(expression.operands, is_weight);
}

/// Each number in the expression, and for a probability the logs that encodings use.
void add_candidates(const Expression& expression, const Weights& weights, Candidates& candidates) {
  const auto add = [&](const Real& value) {
    const double near = enclose(value, 64).approximate();
    candidates.try_emplace(std::abs(near), near < 0 ? -value : value);
  };
  std::optional<Real> value;
  try {
    value = is_weight(expression) ? std::optional(weights.value(expression)) : std::nullopt;
  } catch (const InputError&) {
    // It has counts in it.
  }
  if (value && !value->has_parameters()) {
    add(*value);
    if (sign(*value) == 1 && sign(1 - *value) == 1) {
      add(log(*value));
      add(log(1 - *value));
      add(log(*value) - log(1 - *value));
    }
  }
  for (const Expression& operand : expression.operands) {
    add_candidates(operand, weights, candidates);
  }
}

Candidates candidates_of(const SpecNode& node, const Weights& weights) {
  Candidates candidates;
  for (const Expression* probability : probabilities_in(node)) {
    add_candidates(*probability, weights, candidates);
  }
  if (const auto* aggregator = std::get_if<NodeAggregator>(&node.law)) {
    add_candidates(aggregator->probability, weights, candidates);
  }
  return candidates;
}

std::optional<Real> nearest_candidate(const Candidates& candidates, double size, double unit) {
  const auto first = candidates.lower_bound(size - unit);
  const auto end = candidates.upper_bound(size + unit);
  const auto best = std::min_element(first, end, [&](const auto& left, const auto& right) {
    return std::abs(left.first - size) < std::abs(right.first - size);
  });
  return best == end ? std::nullopt : std::optional(best->second);
}

/// Whether the statement is a factor of the problem that has no summed predicate. Only such a
/// factor multiplies g as a whole, and so can compensate.
bool can_compensate(const Statement& statement, const Problem& problem) {
  const auto is_summed = [&](PredicateId predicate) {
    return problem.vocabulary.relations[predicate].role == Role::summed;
  };
  return std::ranges::any_of(problem.factors, [&](const Factor& factor) {
    return factor.span.source == statement.span.source &&
           factor.span.offset == statement.span.offset &&
           std::ranges::none_of(predicates_in(*problem.graph, factor.formula), is_summed);
  });
}

/// Tries sets of weights, and learns from each counterexample how far one of them is off.
class Trials {
 public:
  Trials(const PosedQuestion& posed, Budget& budget) : posed_(posed), budget_(budget) {
    for (std::size_t line = 0; line < statements().size(); ++line) {
      const std::optional<Expression>& weight = statements()[line].weight;
      if (const std::optional<double> unit = weight ? tolerance_of(*weight) : std::nullopt) {
        tolerances_.emplace(line, *unit);
      }
    }
  }

  std::vector<Rounding> run() {
    std::vector<Model> models = posed_.models;
    std::set<std::size_t> open;
    for (const auto& [line, unit] : tolerances_) {
      open.insert(line);
      models[0].statements[line].weight = snapped(*statements()[line].weight);
    }
    if (open.empty()) {
      return {};
    }
    std::optional<PosedQuestion> sound = settle(models, open);
    if (!sound) {
      trials_ = 0;
      sound = settle(posed_.models, open);
    }
    std::vector<Rounding> roundings;
    for (const std::size_t line : sound ? open : std::set<std::size_t>()) {
      const Expression& written = *statements()[line].weight;
      const Expression& exact = *sound->models[0].statements[line].weight;
      if (is_zero(sound->weights.value(written) - sound->weights.value(exact)) != Answer::yes) {
        roundings.push_back({written.span, exact});
      }
    }
    return roundings;
  }

 private:
  [[nodiscard]] const std::vector<Statement>& statements() const {
    return posed_.models[0].statements;
  }

  [[nodiscard]] bool is_near(std::size_t line, const Real& value, const Weights& weights) const {
    const Real error = value - weights.value(*statements()[line].weight);
    return !error.has_parameters() &&
           std::abs(enclose(error, 128).approximate()) <= tolerances_.at(line);
  }

  // A compensating weight multiplies the ratio of two worlds by exp(d w) for a small whole d.
  std::optional<PosedQuestion> settle(const std::vector<Model>& models,
                                      const std::set<std::size_t>& open) {
    if (++trials_ > max_trials) {
      return std::nullopt;
    }
    PosedQuestion trial = pose(posed_.question, models);
    const Outcome outcome = decide(trial.problem, budget_);
    if (outcome.holds != Answer::no) {
      return outcome.holds == Answer::yes ? std::optional(std::move(trial)) : std::nullopt;
    }
    const Counterexample found = counterexample_of(*outcome.proof, trial.weights);
    if (found.fault != Fault::side_effect) {
      return std::nullopt;
    }
    const Real gap = log(found.worlds[0].weight) - log(found.worlds[1].weight);
    for (auto line = open.rbegin(); line != open.rend(); ++line) {
      if (!can_compensate(statements()[*line], witness_of(*outcome.proof).problem)) {
        continue;
      }
      const Real weight = trial.weights.value(*models[0].statements[*line].weight);
      for (const int difference : {1, -1, 2, -2}) {
        const Real corrected = weight + gap / difference;
        if (!is_near(*line, corrected, trial.weights)) {
          continue;
        }
        std::vector<Model> changed = models;
        changed[0].statements[*line].weight = to_expression(simplify(corrected));
        std::set<std::size_t> others = open;
        others.erase(*line);
        if (std::optional<PosedQuestion> sound = settle(changed, others)) {
          return sound;
        }
      }
    }
    return std::nullopt;
  }

  const PosedQuestion& posed_;
  Budget& budget_;
  std::map<std::size_t, double> tolerances_;
  int trials_ = 0;
};

}  // namespace

std::vector<Rounding> rounded_weights(const PosedQuestion& posed, Budget& budget) {
  if (posed.models[0].statements.size() > max_statements) {
    return {};
  }
  try {
    Budget share = budget.share(steps_for_all_trials);
    return Trials(posed, share).run();
  } catch (const BudgetExceeded&) {
    return {};
  } catch (const InputError&) {
    // A guess made a weight undefined, as 1 does for the 0.999 in log(1-0.999).
    return {};
  }
}

Model unrounded(Model model, const Weights& weights) {
  // The numbers of the nodes that a formula mentions come first, and the last node's before all.
  std::map<std::string, std::size_t> positions;
  std::vector<Candidates> own;
  Candidates all;
  for (const SpecNode& node : model.specification) {
    positions.emplace(node.predicate, own.size());
    own.push_back(candidates_of(node, weights));
    all.insert(own.back().begin(), own.back().end());
  }
  for (Statement& statement : model.statements) {
    const auto decimal = statement.weight ? rational_value(*statement.weight) : std::nullopt;
    const std::optional<double> unit = decimal ? last_unit(*decimal) : std::nullopt;
    if (!unit) {
      continue;
    }
    NameSet names;
    add_predicate_names(statement.formula, names);
    std::set<std::size_t, std::greater<>> nodes;
    for (const std::string& name : names) {
      if (positions.contains(name)) {
        nodes.insert(positions.at(name));
      }
    }
    const double size = std::abs(cln::double_approx(*decimal));
    std::optional<Real> exact;
    for (auto node = nodes.begin(); node != nodes.end() && !exact; ++node) {
      exact = nearest_candidate(own[*node], size, *unit);
    }
    exact = exact ? exact : nearest_candidate(all, size, *unit);
    statement.weight =
        exact ? to_expression(*decimal < 0 ? -*exact : *exact) : snapped(*statement.weight);
  }
  return model;
}

}  // namespace aggcheck
