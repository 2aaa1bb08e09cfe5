#include "engine/counting/questions/principle.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/algebra/affordable.hpp"
#include "engine/algebra/solving/domain.hpp"
#include "engine/counting/bayes_nets/net_marginal.hpp"
#include "engine/counting/questions/projective.hpp"
#include "formulas/numbers/allowance.hpp"

namespace aggcheck {
namespace {

void describe_failure(Principle& principle, const ExactOrBall& found) {
  const ExactOrBall& wanted = principle.class_level.value;
  if (found.ball && wanted.ball) {
    principle.difference = *found.ball - *wanted.ball;
  }
  if (!found.exact || !wanted.exact) {
    return;
  }
  if (!principle.difference) {
    principle.failing_values = nonzero_at(*found.exact - *wanted.exact).value_or(Valuation());
  } else if (!principle.difference->decimal(amount_digits)) {
    principle.difference = numbers::attempt(
        principle.difference, [&] { return amount_of(*found.exact - *wanted.exact).ball; });
  }
}

Principle principle_for(const Subject& subject, const Query& query, Budget& overall) {
  Budget budget = overall.share(Budget::default_steps);
  const std::unique_ptr<Marginal> marginal = subject.marginal(query, budget);
  Principle principle{.atom = to_string(query, subject.vocabulary()),
                      .within = sizes_for(query, subject.vocabulary()),
                      .class_level = subject.required_class_level(query, *marginal, budget)};
  principle.unique_parents = subject.net() != nullptr && has_unique_parents(*subject.net(), query);
  ExactOrBall& level = principle.class_level.value;
  Equivalence& equivalence = principle.equivalence;
  equivalence = compare_at_all_sizes(subject, level, *marginal, principle.within, budget);
  try {
    principle.closed_form = closed_form_of(*marginal, principle.within, overall);
  } catch (const BudgetExceeded&) {
    // The verdict came before the timeout, and stands without its closed form.
  }
  if (equivalence.counterexample) {
    describe_failure(principle, equivalence.counterexample->value);
    equivalence.counterexample->value = abridged(equivalence.counterexample->value);
  }
  if (equivalence.limit) {
    equivalence.limit = abridged(*equivalence.limit);
  }
  level = abridged(level);
  return principle;
}

/// The tables must be defined at these values.
Net with_values(Net net, const Valuation& values) {
  const auto replace_in = [&](Distribution& row) {
    for (Real& probability : row) {
      probability = substitute(probability, values);
    }
  };
  for (NetNode& node : net.nodes) {
    for (auto& [parents, row] : node.table) {
      replace_in(row);
    }
    replace_in(node.fallback);
    node.settings = values;
  }
  return net;
}

/// The net's marginal less the class-level value, counted anew with values for parameters.
std::optional<Real> difference_with(const Valuation& values, const Net& net, const Query& query,
                                    const Sizes& sizes, const Real& level, Budget& budget) {
  const auto count = [&](Budget& share) -> std::optional<Real> {
    try {
      const Net valued = with_values(net, values);
      const std::optional<Real> value = net_marginal(valued, query)->at(sizes, share).value().exact;
      return value ? std::optional(*value - substitute(level, values)) : std::nullopt;
    } catch (const std::domain_error&) {
      return std::nullopt;
    }
  };
  return if_affordable(budget, Budget::default_steps / 10, count).value_or(std::nullopt);
}

/// `equation` lacks only its formula.
Roots roots_at(Equation equation, const Subject& subject, const Query& query, const Sizes& sizes,
               const ExactOrBall& value, const ExactOrBall& level, Budget& budget) {
  if (!value.exact || !level.exact) {
    // A number that has a ball has no parameter, so no value of one can close a gap between two.
    const bool differ = are_equal(value, level) == Answer::no;
    return {.exist = differ ? Answer::no : Answer::undecided, .complete = differ};
  }
  equation.formula = *value.exact - *level.exact;
  // A model's marginal is a quotient of positive sums, defined wherever the weights are. A net's is
  // a polynomial in its probabilities, but the formula takes logs of some and divides by others.
  if (const Net* net = subject.net()) {
    equation.formula_at = [&, net](const Rational& point, Budget& share) {
      return difference_with({{equation.unknown, point}}, *net, query, sizes, *level.exact, share);
    };
  }
  Roots roots = roots_of(equation, budget);
  std::ranges::transform(roots.values, roots.values.begin(), abridged);
  return roots;
}

}  // namespace

std::vector<Principle> decide_principle(const Subject& subject, const std::vector<Query>& queries,
                                        Budget& overall) {
  std::vector<Principle> principles;
  principles.reserve(queries.size());
  for (const Query& query : queries) {
    principles.push_back(principle_for(subject, query, overall));
  }
  return principles;
}

std::vector<Solution> solve_principle(const Subject& subject, const std::vector<Query>& queries,
                                      const std::vector<Sizes>& sizes, const std::string& unknown,
                                      Budget& overall) {
  const std::vector<Parameter> parameters = subject.free_parameters();
  const auto is_other = [&](const Parameter& parameter) { return parameter.name != unknown; };
  if (std::ranges::all_of(parameters, is_other)) {
    throw InputError({.message = fmt::format("--solve {}: that is not a free parameter", unknown),
                      .hint = "declare it with #param, and do not --set it"});
  }
  algebra::Conditions conditions = algebra::settings_are_valid(
      subject.question().settings, subject.model().parameters, subject.weights().bindings());
  std::ranges::copy(subject.conditions(), std::back_inserter(conditions));
  std::vector<Solution> solutions;
  for (const Query& query : queries) {
    Budget for_query = overall.share(Budget::default_steps);
    const std::unique_ptr<Marginal> marginal = subject.marginal(query, for_query);
    const ExactOrBall level = subject.required_class_level(query, *marginal, for_query).value;
    const Box within = sizes_for(query, subject.vocabulary());
    const Equation equation{.parameters = parameters,
                            .bindings = subject.bindings(),
                            .unknown = unknown,
                            .conditions = conditions};
    Solution solution{.atom = to_string(query, subject.vocabulary()),
                      .class_level = abridged(level),
                      .unknown = unknown};
    solution.has_others = std::ranges::any_of(parameters, is_other);
    for (const Sizes& point : sizes) {
      Budget budget = overall.share(Budget::default_steps);
      budget.spend(1000);
      const std::optional<ExactOrBall> value =
          contains(within, point) ? marginal->at(point, budget) : std::nullopt;
      if (!value) {
        throw InputError({.message = fmt::format("--size {}: no world has this atom",
                                                 sizes_text(point, subject.vocabulary())),
                          .hint = "the size is too small, or the hard formulas rule it out"});
      }
      solution.sizes = point;
      solution.roots = roots_at(equation, subject, query, point, *value, level, budget);
      solutions.push_back(solution);
    }
  }
  return solutions;
}

}  // namespace aggcheck
