// A linear equation is solved outright. Any other is sampled on a grid over the range, and each
// change of sign is narrowed by bisection: by the intermediate value theorem it holds a root, if
// the narrow stretch lies in the domain. There is no root only if each point of the grid, and each
// stretch between two, is proved to lie outside the domain or to have one strict sign.
#include "engine/algebra/roots.hpp"

#include <algorithm>
#include <set>

#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/enclosure.hpp"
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

/// `slope * unknown + intercept`.
struct StraightLine {
  Real slope;
  Real intercept;

  [[nodiscard]] Real root() const { return simplify(-intercept / slope); }
};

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
        add_bound(parameter.lower, 1);
        add_bound(parameter.upper, -1);
      }
    }
    for (const numbers::Condition& condition : conditions_) {
      operands_.push_back(to_expression(condition.operand));
    }
  }

  Roots run() && {
    if (std::optional<Roots> linear = solve_linear()) {
      return std::move(*linear);
    }
    add_boundaries();
    Roots roots{.values = search()};
    if (!roots.values.empty()) {
      roots.exist = Answer::yes;
    } else if (has_no_root()) {
      roots = {.exist = Answer::no, .complete = true};
    }
    return roots;
  }

 private:
  /// The range is one more condition. `side` is 1 for the lower end and -1 for the upper.
  void add_bound(const std::optional<Bound>& end, int side) {
    if (end) {
      conditions_.push_back({end->included ? Expression::Kind::sqrt : Expression::Kind::log,
                             side * (unknown_ - end->value)});
    }
  }

  /// A root often lies where the domain ends, and no sign is proved across such a point.
  void add_boundaries() {
    for (const numbers::Condition& condition : conditions_) {
      const std::optional<StraightLine> line = as_line(condition.operand);
      if (line && line->slope.rational() && line->intercept.rational() && line->slope != Real()) {
        grid_.insert(line->root().rational().value());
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

  /// Nothing unless the number is proved to be linear in the unknown.
  std::optional<StraightLine> as_line(const Real& number) {
    budget_.spend(steps_per_sample);
    const std::vector<Rational> points(grid_.begin(), grid_.end());
    const Rational& first = points[points.size() / 3];
    const Rational& second = points[points.size() / 2];
    const std::optional<Real> at_first = substituted(number, {{equation_.unknown, first}});
    const std::optional<Real> at_second = substituted(number, {{equation_.unknown, second}});
    if (!at_first || !at_second) {
      return std::nullopt;
    }
    return numbers::attempt(std::optional<StraightLine>(), [&]() -> std::optional<StraightLine> {
      const Real slope = (*at_second - *at_first) / Real(second - first);
      const StraightLine line{slope, *at_first - slope * first};
      const Answer fits = is_zero(line.slope * unknown_ + line.intercept - number);
      return fits == Answer::yes ? std::optional(line) : std::nullopt;
    });
  }

  /// Nothing unless that settles whether there is a root.
  std::optional<Roots> solve_linear() {
    const std::optional<StraightLine> line = as_line(equation_.formula);
    if (!line || is_zero(line->slope) != Answer::no) {
      return std::nullopt;
    }
    const Real root = line->root();
    // Where other parameters make the slope zero, every value may be a root.
    const bool is_the_only =
        !numbers::possible_signs(line->slope).zero && is_defined(written_, equation_.bindings);
    if (is_admissible(with_unknown(root))) {
      return Roots{.exist = Answer::yes, .complete = is_the_only, .values = {amount_of(root)}};
    }
    if (is_the_only && in_domain(with_unknown(root)) == Answer::no) {
      return Roots{.exist = Answer::no, .complete = true, .out_of_range = root};
    }
    return std::nullopt;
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
