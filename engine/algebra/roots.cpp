// The solver finds the roots where it can, and then knows that there are no others. What it leaves
// open is sampled on a grid over the range, and each change of sign is narrowed by bisection: by
// the intermediate value theorem it holds a root, if the narrow stretch lies in the domain. There
// is then no root only if each point of the grid, and each stretch between two, is proved to lie
// outside the domain or to have one strict sign.
#include "engine/algebra/roots.hpp"

#include <algorithm>
#include <set>

#include "engine/algebra/solving/solver.hpp"
#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/enclosure.hpp"
#include "formulas/numbers/sampling.hpp"
#include "formulas/numbers/size_symbols.hpp"
#include "formulas/numbers/weights.hpp"

namespace aggcheck {
namespace {

using numbers::Bindings;

constexpr int grid_steps = 64;
constexpr int farthest_step = 1 << 20;
constexpr int most_bisections = 400;
constexpr std::uint64_t steps_per_sample = 2000;

/// Even steps between two ends, and growing steps towards an end that is infinite.
std::set<Rational> grid_over(const Parameter& parameter) {
  std::set<Rational> points;
  const std::optional<Bound>& lower = parameter.lower;
  const std::optional<Bound>& upper = parameter.upper;
  const Rational origin = lower ? lower->value : upper ? upper->value : Rational(0);
  for (int step = 0; step <= grid_steps; ++step) {
    if (lower && upper) {
      points.insert(origin + (upper->value - origin) * step / grid_steps);
      continue;
    }
    const Rational distance = Rational(step) / (grid_steps + 1 - step);
    points.insert(lower ? origin : origin - distance);
    points.insert(upper ? origin : origin + distance);
  }
  for (int distance = 2 * grid_steps; distance <= farthest_step; distance *= 2) {
    points.insert(lower ? origin : origin - distance);
    points.insert(upper ? origin : origin + distance);
  }
  // These switch a weight off, and such a root often has no change of sign.
  points.insert({Rational(0), Rational(1)});
  return points;
}

/// Nothing if the number is nowhere defined, or is out of reach.
std::optional<numbers::Evaluation> evaluated(const Expression& written, const Bindings& bindings) {
  try {
    return numbers::evaluate(written, bindings);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<Real> substituted(const Real& number, const Valuation& values) {
  return numbers::attempt(
      std::optional<Real>(), [&] { return std::optional(substitute(number, values)); },
      10 * numbers::attempt_steps);
}

/// A root in terms of other parameters comes last.
bool comes_before(const ExactOrBall& left, const ExactOrBall& right) {
  if (!left.ball || !right.ball) {
    return left.ball && !right.ball;
  }
  return (*left.ball - *right.ball).sign() == -1;
}

class RootFinder {
 public:
  RootFinder(const Equation& equation, Budget& budget)
      : equation_(equation),
        unknown_(equation.bindings.at(equation.unknown)),
        written_(to_expression(equation.formula)),
        conditions_(equation.conditions),
        budget_(budget) {
    for (const Parameter& parameter : equation.parameters) {
      if (parameter.name == equation.unknown) {
        grid_.merge(grid_over(parameter));
      }
    }
    std::ranges::copy(algebra::in_range(equation.unknown, unknown_, equation.parameters),
                      std::back_inserter(conditions_));
    for (const numbers::Condition& condition : conditions_) {
      operands_.push_back(to_expression(condition.operand));
    }
  }

  Roots run() && {
    const bool complete = add_exact_roots() || add_sampled_roots();
    std::ranges::stable_sort(found_, comes_before);
    if (!found_.empty()) {
      return {.exist = Answer::yes, .complete = complete, .values = std::move(found_)};
    }
    return complete ? Roots{.exist = Answer::no, .complete = true, .out_of_range = linear_root()}
                    : Roots();
  }

 private:
  std::vector<algebra::System> solved(std::vector<Real> equations, algebra::Conditions conditions) {
    Budget share = budget_.share(Budget::default_steps / 4);
    return algebra::solve({std::move(equations), std::move(conditions)}, {equation_.unknown},
                          equation_.parameters, share);
  }

  /// The value of the unknown, if the system is solved and says no more than that.
  [[nodiscard]] std::optional<Real> sole_value(const algebra::System& system) const {
    const bool is_plain = system.equations.empty() && system.values.size() == 1;
    return is_plain && system.values.contains(equation_.unknown)
               ? std::optional(system.values.begin()->second)
               : std::nullopt;
  }

  void add(const ExactOrBall& root) {
    if (std::ranges::all_of(found_,
                            [&](const auto& own) { return are_equal(own, root) == Answer::no; })) {
      found_.push_back(root);
    }
  }

  /// False if there may be others.
  bool add_exact_roots() {
    algebra::Conditions domain = conditions_;
    bool complete = true;
    if (equation_.formula_at) {
      const std::optional<numbers::Evaluation> own = evaluated(written_, equation_.bindings);
      if (!own) {
        return false;
      }
      // The symbol may leave out a zero that the declared range has.
      complete = numbers::possible_signs(unknown_).zero || add_if_root(0);
      for (const numbers::Condition& condition : own->conditions) {
        complete = add_roots_outside(condition, domain) && complete;
        domain.push_back(condition);
      }
    }
    for (const algebra::System& system : solved({equation_.formula}, domain)) {
      complete = add_roots_of(system) && complete;
    }
    return complete;
  }

  /// Looks at the points of the domain at which the formula is undefined for this reason.
  bool add_roots_outside(const numbers::Condition& condition, const algebra::Conditions& domain) {
    algebra::Conditions below = domain;
    below.push_back(algebra::positive(-condition.operand));
    bool complete = condition.allowed().negative || solved({}, below).empty();
    if (!condition.allowed().zero) {
      for (const algebra::System& system : solved({condition.operand}, domain)) {
        const std::optional<Real> value = sole_value(system);
        const std::optional<Rational> point = value ? value->rational() : std::nullopt;
        complete = point && add_if_root(*point) && complete;
      }
    }
    return complete;
  }

  /// False if it stays open whether the point is a root.
  bool add_if_root(const Rational& point) {
    if (in_domain(with_unknown(point)) == Answer::no) {
      return true;
    }
    const std::optional<int> side = sign_at(point);
    const std::optional<ExactOrBall> root = side == 0 ? as_root(point) : std::nullopt;
    if (root) {
      add(*root);
    }
    return root || side.value_or(0) != 0;
  }

  /// False unless all the points of the system are now listed.
  bool add_roots_of(const algebra::System& system) {
    if (system.roots && system.values.empty() &&
        symbols_in(system.equations[0]).contains(equation_.unknown)) {
      for (const Ball& root : *system.roots) {
        found_.push_back({.ball = root});
      }
      return true;
    }
    const std::optional<Real> value = sole_value(system);
    const auto is_open = [&](const numbers::Condition& own) {
      return !own.operand.has_parameters();
    };
    if (!value || std::ranges::any_of(system.conditions, is_open)) {
      return false;
    }
    const auto all_met_at = [&](const Valuation& sample) {
      return std::ranges::all_of(system.conditions, [&](const numbers::Condition& condition) {
        return numbers::holds_at(condition, sample);
      });
    };
    if (!std::ranges::any_of(numbers::samples_of(unknown_), all_met_at)) {
      return false;
    }
    const ExactOrBall root = amount_of(*value);
    const auto is_same = [&](const ExactOrBall& own) {
      return are_equal(own, root) == Answer::yes;
    };
    if (std::ranges::none_of(found_, is_same)) {
      found_.push_back(root);
    }
    return true;
  }

  /// True if it is proved that there is no root.
  bool add_sampled_roots() {
    try {
      add_boundaries();
      std::ranges::for_each(search(), [&](const ExactOrBall& root) { add(root); });
      return found_.empty() && has_no_root();
    } catch (const BudgetExceeded&) {
      if (found_.empty()) {
        throw;
      }
      return false;
    }
  }

  /// The value that a linear equation would take, in or out of range.
  [[nodiscard]] std::optional<Real> linear_root() const {
    return numbers::attempt(std::optional<Real>(), [&]() -> std::optional<Real> {
      const auto view = algebra::in_one_kernel({equation_.formula}, equation_.unknown);
      if (!view || view->kernel.kind != algebra::Kernel::Kind::itself ||
          view->polynomials[0].rbegin()->first != 1) {
        return std::nullopt;
      }
      algebra::Coefficients line = view->polynomials[0];
      return is_zero(line[1]) == Answer::no ? std::optional(simplify(-line[0] / line[1]))
                                            : std::nullopt;
    });
  }

  /// A root often lies where the domain ends, and no sign is proved across such a point.
  void add_boundaries() {
    for (const numbers::Condition& condition : conditions_) {
      for (const algebra::System& system : solved({condition.operand}, {})) {
        if (const std::optional<Real> value = sole_value(system); value && value->rational()) {
          grid_.insert(value->rational().value());
        }
      }
    }
  }

  /// The bindings with the unknown held between two ends.
  [[nodiscard]] Bindings between(const std::optional<Bound>& lower,
                                 const std::optional<Bound>& upper) const {
    std::vector<Parameter> parameters = equation_.parameters;
    std::erase_if(parameters, [&](const Parameter& one) { return one.name == equation_.unknown; });
    parameters.push_back({equation_.unknown, lower, upper});
    const Weights weights(parameters, {});
    Bindings bindings;
    for (const Parameter& parameter : parameters) {
      bindings[parameter.name] =
          weights.value({.kind = Expression::Kind::parameter, .parameter = parameter.name});
    }
    return bindings;
  }

  [[nodiscard]] Bindings with_unknown(const Real& value) const {
    Bindings bindings = equation_.bindings;
    bindings[equation_.unknown] = value;
    return bindings;
  }

  /// `yes` if all that the bindings can stand for is in the domain, and `no` if none of it is.
  Answer in_domain(const Bindings& bindings) {
    Answer answer = Answer::yes;
    for (std::size_t index = 0; index < conditions_.size(); ++index) {
      budget_.spend(steps_per_sample / 10);
      const std::optional<numbers::Evaluation> operand = evaluated(operands_[index], bindings);
      const numbers::Signs signs =
          operand ? numbers::possible_signs(operand->value) : numbers::Signs::any();
      if ((signs & conditions_[index].allowed()) == numbers::Signs{}) {
        return Answer::no;
      }
      if (!conditions_[index].is_met_by(signs)) {
        answer = Answer::undecided;
      }
    }
    return answer;
  }

  /// Whether, for some values of the other parameters, all that the bindings give the unknown is in
  /// the domain.
  bool is_admissible(const Bindings& bindings) {
    const Answer answer = in_domain(bindings);
    if (answer != Answer::undecided || equation_.parameters.size() == 1) {
      return answer == Answer::yes;
    }
    for (Valuation others : numbers::samples_of(unknown_)) {
      others.erase(equation_.unknown);
      if (const std::optional<Real> value = substituted(bindings.at(equation_.unknown), others)) {
        Bindings sampled(others.begin(), others.end());
        sampled[equation_.unknown] = *value;
        if (in_domain(sampled) == Answer::yes) {
          return true;
        }
      }
    }
    return false;
  }

  /// Whether a formula of f is proved to be defined on all of the domain that the bindings cover.
  [[nodiscard]] bool is_defined(const Expression& written, const Bindings& bindings) const {
    if (!equation_.formula_at) {
      return true;
    }
    const std::optional<numbers::Evaluation> evaluation = evaluated(written, bindings);
    return evaluation && evaluation->conditions.empty();
  }

  /// The sign of f at a point, for all values of the other parameters. Nothing if it is not proved,
  /// or the point is outside the domain.
  std::optional<int> sign_at(const Rational& point) {
    budget_.spend(steps_per_sample);
    if (in_domain(with_unknown(point)) == Answer::no) {
      return std::nullopt;
    }
    std::optional<Real> value = substituted(equation_.formula, {{equation_.unknown, point}});
    if (!value && equation_.formula_at) {
      value = equation_.formula_at(point, budget_);
    }
    if (!value ||
        (value->has_parameters() && !is_defined(to_expression(*value), equation_.bindings))) {
      return std::nullopt;
    }
    return sign(*value);
  }

  std::optional<ExactOrBall> as_root(const Rational& zero) {
    return is_admissible(with_unknown(zero)) ? std::optional(amount_of(Real(zero))) : std::nullopt;
  }

  std::vector<ExactOrBall> search() {
    std::vector<ExactOrBall> found;
    Rational previous;
    int previous_sign = 0;
    for (const Rational& point : grid_) {
      const std::optional<int> side = signs_[point] = sign_at(point);
      std::optional<ExactOrBall> root;
      if (side == 0) {
        root = as_root(point);
      } else if (side.value_or(0) * previous_sign < 0) {
        root = bisect(previous, point, previous_sign);
      }
      if (root) {
        found.push_back(std::move(*root));
      }
      previous = point;
      previous_sign = side.value_or(0);
    }
    return found;
  }

  std::optional<ExactOrBall> bisect(Rational low, Rational high, int at_low) {
    for (int step = 0; step < most_bisections; ++step) {
      const Ball enclosure = hull(Ball(low, 128), Ball(high, 128));
      if (enclosure.decimal(amount_digits)) {
        const Rational guess = simplest_between(low, high);
        if (sign_at(guess) == 0) {
          return as_root(guess);
        }
        const Bindings stretch = between(Bound{low, true}, Bound{high, true});
        return is_admissible(stretch) ? std::optional(ExactOrBall{.ball = enclosure})
                                      : std::nullopt;
      }
      const Rational middle = (low + high) / 2;
      const std::optional<int> side = sign_at(middle);
      if (side.value_or(0) == 0) {
        return side ? as_root(middle) : std::nullopt;
      }
      (side == at_low ? low : high) = middle;
    }
    return std::nullopt;
  }

  bool has_no_root() {
    const bool has_one_sign = sign(equation_.formula).value_or(0) != 0;
    if (has_one_sign && is_defined(written_, equation_.bindings)) {
      return true;
    }
    const auto has_none_between = [&](const std::optional<Bound>& lower,
                                      const std::optional<Bound>& upper) {
      budget_.spend(steps_per_sample);
      const Bindings stretch = between(lower, upper);
      if (in_domain(stretch) == Answer::no) {
        return true;
      }
      const std::optional<numbers::Evaluation> there = evaluated(written_, stretch);
      return there && (!equation_.formula_at || there->conditions.empty()) &&
             (has_one_sign || sign(there->value).value_or(0) != 0);
    };
    std::optional<Bound> previous;
    for (const auto& [point, side] : signs_) {
      const bool settled = side.value_or(0) != 0 || in_domain(with_unknown(point)) == Answer::no;
      if (!settled || !has_none_between(previous, Bound{point, false})) {
        return false;
      }
      previous = Bound{point, false};
    }
    return has_none_between(previous, std::nullopt);
  }

  const Equation& equation_;
  Real unknown_;
  Expression written_;
  /// With the ends of the range, and the operand of each in written form.
  std::vector<numbers::Condition> conditions_;
  std::vector<Expression> operands_;
  std::vector<ExactOrBall> found_;
  std::set<Rational> grid_;
  std::map<Rational, std::optional<int>> signs_;
  Budget& budget_;
};

}  // namespace

Roots roots_of(const Equation& equation, Budget& budget) {
  if (is_zero(equation.formula) == Answer::yes) {
    return {.exist = Answer::yes, .every_value = true, .complete = true};
  }
  return RootFinder(equation, budget).run();
}

}  // namespace aggcheck
