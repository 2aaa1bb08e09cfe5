// All roots lie within Cauchy's bound. A stretch is halved until the Taylor series at its middle
// proves that the polynomial has no zero on it, or that its derivative has none. In the second case
// the signs at the ends tell whether there is a root. So roots are told apart however close they
// are.
#include "engine/algebra/solving/real_roots.hpp"

#include "engine/algebra/exact_or_ball.hpp"
#include "formulas/numbers/size_symbols.hpp"

namespace aggcheck::algebra {
namespace {

constexpr long highest_enclosed_degree = 200;
constexpr long first_precision = 256;
constexpr long last_precision = 4096;
constexpr std::uint64_t steps_per_halving = 300;

Ball magnitude(const Ball& value) {
  return max(value, Ball() - value);
}

bool exceeds(const Ball& left, const Ball& right) {
  return (left - right).sign() == 1;
}

/// Encloses everything if the weight has another parameter.
Ball weight_on(const Expression& weight, const std::string& unknown, const Ball& stretch,
               long precision) {
  using Kind = Expression::Kind;
  if (weight.kind == Kind::parameter) {
    return weight.parameter == unknown ? stretch : Ball(1) / Ball();
  }
  const bool is_product = weight.kind == Kind::product;
  Ball result(weight.kind == Kind::number ? weight.number : Rational(is_product ? 1 : 0),
              precision);
  for (const Expression& operand : weight.operands) {
    const Ball own = weight_on(operand, unknown, stretch, precision);
    result = is_product ? result * own : result + own;
  }
  switch (weight.kind) {
    case Kind::negation:
      return Ball() - result;
    case Kind::reciprocal:
      return Ball(1) / result;
    case Kind::log:
      return log(result);
    case Kind::exp:
      return exp(result);
    case Kind::sqrt:
      return sqrt(result);
    default:
      return result;
  }
}

class RootIsolator {
 public:
  /// The polynomial is in `exp(rate * unknown)` if there is a rate.
  RootIsolator(const Coefficients& polynomial, const std::optional<Real>& rate,
               const std::string& unknown, const Conditions& conditions, long precision,
               Budget& budget)
      : coefficients_(static_cast<std::size_t>(polynomial.rbegin()->first) + 1),
        unknown_(unknown),
        precision_(precision),
        budget_(budget) {
    for (const auto& [degree, coefficient] : polynomial) {
      coefficients_[static_cast<std::size_t>(degree)] = enclose(coefficient, precision);
    }
    if (rate) {
      rate_ = enclose(*rate, precision);
    }
    for (const numbers::Condition& condition : conditions) {
      if (symbols_in(condition.operand).contains(unknown)) {
        conditions_.emplace_back(to_expression(condition.operand), condition);
      }
    }
  }

  std::optional<std::vector<Ball>> run() && {
    Ball largest;
    for (const Ball& coefficient : coefficients_) {
      largest = max(largest, magnitude(coefficient / coefficients_.back()));
    }
    Rational bound = 2;
    for (long bits = 0; !exceeds(ball(bound - 1), largest); ++bits) {
      if (bits > precision_) {
        return std::nullopt;
      }
      bound = 2 * bound;
    }
    const bool settled = search(rate_ ? Rational(0) : -bound, bound, 0);
    return settled ? std::optional(std::move(roots_)) : std::nullopt;
  }

 private:
  [[nodiscard]] Ball ball(const Rational& value) const { return Ball(value, precision_); }

  /// The values of the unknown on a stretch.
  [[nodiscard]] Ball unknown_on(const Rational& low, const Rational& high) const {
    const Ball stretch = hull(ball(low), ball(high));
    return rate_ ? log(stretch) / *rate_ : stretch;
  }

  /// `yes` if all of these values meet the conditions, and `no` if none does.
  [[nodiscard]] Answer admits(const Ball& values) const {
    Answer answer = Answer::yes;
    for (const auto& [operand, condition] : conditions_) {
      budget_.spend(steps_per_halving);
      const std::optional<int> side = weight_on(operand, unknown_, values, precision_).sign();
      if (side && !condition.is_met_by(numbers::Signs::of(*side))) {
        return Answer::no;
      }
      answer = side ? answer : Answer::undecided;
    }
    return answer;
  }

  /// The first `count` coefficients are those of the Taylor series at the point.
  [[nodiscard]] std::vector<Ball> series_at(const Rational& point, std::size_t count) const {
    budget_.spend(steps_per_halving + count * coefficients_.size() *
                                          static_cast<std::size_t>(precision_ / first_precision));
    std::vector<Ball> series = coefficients_;
    const Ball origin = ball(point);
    for (std::size_t done = 0; done < count; ++done) {
      for (std::size_t index = series.size() - 1; index > done; --index) {
        series[index - 1] += origin * series[index];
      }
    }
    return series;
  }

  [[nodiscard]] std::optional<int> side_at(const Rational& point) const {
    return series_at(point, 1)[0].sign();
  }

  /// False if the precision does not settle the stretch.
  bool search(const Rational& low, const Rational& high, long depth) {
    if (admits(unknown_on(low, high)) == Answer::no) {
      return true;
    }
    const Rational middle = (low + high) / 2;
    const std::vector<Ball> series = series_at(middle, coefficients_.size());
    const Ball radius = ball(high - middle);
    Ball bend;
    Ball slope_change;
    for (std::size_t degree = series.size() - 1; degree >= 2; --degree) {
      Ball term = magnitude(series[degree]);
      bend = (bend + term) * radius;
      term *= degree;
      slope_change = (slope_change + term) * radius;
    }
    if (exceeds(magnitude(series[0]), (magnitude(series[1]) + bend) * radius)) {
      return true;
    }
    if (exceeds(magnitude(series[1]), slope_change)) {
      const int first = side_at(low).value_or(0);
      const int last = side_at(high).value_or(0);
      return first * last != 0 && (first == last || narrow(low, high, first));
    }
    return depth < precision_ / 2 && search(low, middle, depth + 1) &&
           search(middle, high, depth + 1);
  }

  /// The stretch has exactly one root.
  bool narrow(Rational low, Rational high, int at_low) {
    for (long step = 0; step < precision_; ++step) {
      const Ball root = unknown_on(low, high);
      const Answer admitted = root.decimal(amount_digits + 3) ? admits(root) : Answer::undecided;
      if (admitted != Answer::undecided) {
        roots_.insert(roots_.end(), admitted == Answer::yes ? 1 : 0, root);
        return true;
      }
      const Rational middle = (low + high) / 2;
      const std::optional<int> side = side_at(middle);
      if (!side) {
        return false;
      }
      (side == at_low ? low : high) = middle;
    }
    return false;
  }

  std::vector<Ball> coefficients_;
  std::optional<Ball> rate_;
  const std::string& unknown_;
  std::vector<std::pair<Expression, numbers::Condition>> conditions_;
  long precision_;
  Budget& budget_;
  std::vector<Ball> roots_;
};

}  // namespace

std::optional<std::vector<Ball>> enclosed_roots(const Real& value, const std::string& unknown,
                                                const Conditions& conditions, Budget& budget) {
  const std::map<std::string, Real> symbols = symbols_in(value);
  const std::optional<KernelPolynomials> view = in_one_kernel({value}, unknown);
  if (symbols.size() != 1 || !view ||
      view->polynomials[0].rbegin()->first > highest_enclosed_degree) {
    return std::nullopt;
  }
  std::optional<Real> rate;
  if (view->kernel.kind == Kernel::Kind::exp) {
    rate = view->kernel.argument / symbols.at(unknown);
  }
  if (rate ? rate->has_parameters() : view->kernel.kind != Kernel::Kind::itself) {
    return std::nullopt;
  }
  std::optional<std::vector<Ball>> roots;
  for (long precision = first_precision; precision <= last_precision && !roots; precision *= 4) {
    roots = RootIsolator(view->polynomials[0], rate, unknown, conditions, precision, budget).run();
  }
  return roots;
}

}  // namespace aggcheck::algebra
