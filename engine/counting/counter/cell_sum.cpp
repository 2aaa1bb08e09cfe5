// The two widest types of one population trade individuals along a line; the other counts are run
// through. A term exp(polynomial) goes to LineSum, after the types that it treats alike are pooled.
// Any other weight is evaluated point by point.
#include "engine/counting/counter/cell_sum.hpp"

#include <algorithm>

#include "engine/algebra/enclosed.hpp"
#include "engine/algebra/identity.hpp"
#include "engine/counting/counter/line_sum.hpp"

namespace aggcheck {
namespace {

/// A base with a fixed exponent is multiplied out while the product has no more terms than this.
constexpr std::size_t most_expanded_terms = 64;

/// The coefficient of each power of one axis, up to the first at least.
std::vector<Polynomial> by_degree(const Polynomial& polynomial, AxisId axis) {
  std::vector<Polynomial::Terms> terms(2);
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    Powers rest;
    std::size_t degree = 0;
    for (const auto& power : powers) {
      if (power.first == axis) {
        degree = power.second;
      } else {
        rest.push_back(power);
      }
    }
    if (is_zero(coefficient) != Answer::yes) {
      terms.resize(std::max(terms.size(), degree + 1));
      terms[degree].emplace(std::move(rest), coefficient);
    }
  }
  return {terms.begin(), terms.end()};
}

/// Two types of one population. In the cell `across`, `pool` holds the individuals of both.
struct Trade {
  AxisId runner = 0;
  AxisId pool = 0;
  Box across;

  /// The counts that the runner may take when the two have `both` individuals.
  [[nodiscard]] Interval range(const Box& cell, std::uint64_t both) const {
    return {std::max(cell[runner].low, both - std::min(both, cell[pool].high)),
            std::min(cell[runner].high, both - cell[pool].low)};
  }
};

class BallSum {
 public:
  BallSum(const CountSum& sum, const Sizes& sizes, long precision, Budget& budget)
      : groups_(sum.groups), sizes_(sizes), precision_(precision), budget_(budget) {}

  Ball of(const Summand& summand) {
    const std::optional<Box> cell = narrowed(summand.cell, groups_, sizes_);
    if (!cell) {
      return Ball();
    }
    try {
      return by_terms(summand, *cell);
    } catch (const BudgetExceeded& limit) {
      if (limit.limit() != "number-size") {
        throw;
      }
      return point_by_point(*cell, summand.weight);
    }
  }

 private:
  Ball by_terms(const Summand& summand, const Box& cell) {
    const CountWeight weight = multiplied_out(summand.weight, cell);
    const auto is_exponential = [](const auto& term) { return term.second.is_constant(); };
    if (!weight.bases.empty() || !std::ranges::all_of(weight.factor.terms(), is_exponential)) {
      return point_by_point(cell, weight);
    }
    Ball total;
    for (const auto& [exponent, coefficient] : weight.factor.terms()) {
      total += enclose(coefficient.constant_term(), precision_) *
               of_exponential(summand.cell, cell, exponent);
    }
    return total;
  }

  CountWeight multiplied_out(const CountWeight& weight, const Box& cell) {
    CountWeight result{.factor = pin(weight.factor, cell)};
    for (const auto& [axis, general] : weight.bases) {
      const ClosedForm base = pin(general, cell);
      ClosedForm factor = result.factor;
      bool small = cell[axis].single() && cell[axis].low <= most_expanded_terms;
      for (std::uint64_t times = 0; small && times < cell[axis].low; ++times) {
        factor = product(factor, base, budget_);
        small = factor.length() <= 4 * most_expanded_terms;
      }
      if (small) {
        result.factor = std::move(factor);
      } else {
        result.bases.emplace(axis, base);
      }
    }
    return result;
  }

  [[nodiscard]] std::optional<Trade> widest_trade(const Box& cell) const {
    const auto width = [&](AxisId type) { return cell[type].high - cell[type].low; };
    std::optional<Trade> best;
    for (const TypeGroup& group : groups_) {
      std::vector<AxisId> types = group.types;
      std::ranges::stable_sort(types, std::greater<>(), width);
      if (types.size() > 1 && width(types[1]) > (best ? width(best->runner) : 0)) {
        best = {.runner = types[1], .pool = types[0], .across = cell};
        best->across[best->pool] = cell[best->pool] + cell[best->runner];
        best->across[best->runner] = {0, 0};
      }
    }
    return best;
  }

  Ball log_multinomial(const Point& point) {
    Ball total;
    for (const TypeGroup& group : groups_) {
      budget_.spend(8 * group.types.size() * static_cast<std::uint64_t>(precision_) / 128);
      total += log_factorial(sizes_[group.domain] - group.named, precision_);
      for (const AxisId type : group.types) {
        total -= log_factorial(point[type], precision_);
      }
    }
    return total;
  }

  /// The exponent with `pool` standing for the individuals of both types, by powers of `runner`.
  std::vector<Polynomial> along(const Polynomial& exponent, AxisId runner, AxisId pool) {
    const Polynomial rest = Polynomial::variable(pool) - Polynomial::variable(runner);
    return by_degree(substitute(exponent, {{pool, rest}}, budget_), runner);
  }

  /// Where moving an individual between two types that the cell leaves free always changes the
  /// exponent by the same amount, the binomial theorem makes one type of them.
  void pool_types(const TypeGroup& group, Box& cell, Polynomial& exponent) {
    std::vector<AxisId> pools;
    for (const AxisId type : group.types) {
      if (cell[type] != Interval()) {
        continue;
      }
      const auto absorbs = [&](AxisId pool) {
        const std::vector<Polynomial> parts = along(exponent, type, pool);
        if (parts.size() > 2 || !parts[1].is_constant()) {
          return false;
        }
        exponent = parts[0] + log(1 + exp(parts[1].constant_term())) * Polynomial::variable(pool);
        cell[type] = {0, 0};
        return true;
      };
      if (std::ranges::none_of(pools, absorbs)) {
        pools.push_back(type);
      }
    }
  }

  /// Writes one count of the group as the size less the others, which takes the size's own part
  /// out of the terms of higher degree.
  Polynomial at_size(const TypeGroup& group, const Box& cell, const Polynomial& exponent) {
    Polynomial rest(Real(Integer(sizes_[group.domain] - group.named)));
    for (std::size_t index = 1; index < group.types.size(); ++index) {
      rest = rest - Polynomial::variable(group.types[index]);
    }
    return pin(substitute(exponent, {{group.types[0], rest}}, budget_), cell);
  }

  Ball of_exponential(Box cell, const Box& narrow, Polynomial exponent) {
    for (const TypeGroup& group : groups_) {
      exponent = at_size(group, narrow, exponent);
      for (const AxisId type : group.types) {
        cell[type] = narrow[type].single() ? narrow[type] : cell[type];
      }
    }
    for (const TypeGroup& group : groups_) {
      pool_types(group, cell, exponent);
    }
    cell = narrowed(cell, groups_, sizes_).value();
    const std::optional<Trade> trade = widest_trade(cell);
    if (!trade) {
      const Point point = corner(cell);
      return exp(log_multinomial(point) + enclose(evaluate(exponent, point), precision_));
    }
    std::vector<EnclosedPolynomial> coefficients;
    for (const Polynomial& part : along(exponent, trade->runner, trade->pool)) {
      coefficients.emplace_back(part, precision_);
    }
    LineSum lines(precision_, budget_);
    for_each_split(trade->across, groups_, sizes_, [&](const Point& point) {
      Line line{.n = point[trade->pool]};
      for (const EnclosedPolynomial& coefficient : coefficients) {
        line.exponent.push_back(coefficient.at(point));
      }
      line.exponent[0] += log_multinomial(point);
      lines.add(line, trade->range(cell, line.n));
    });
    return lines.total();
  }

  Ball point_by_point(const Box& cell, const CountWeight& weight) {
    const EnclosedForm factor(weight.factor, precision_);
    std::uint64_t steps = weight.factor.length();
    std::vector<std::pair<AxisId, EnclosedForm>> bases;
    for (const auto& [axis, base] : weight.bases) {
      bases.emplace_back(axis, EnclosedForm(base, precision_));
      steps += 4 + base.length();
    }
    const auto weight_at = [&](const Point& point) {
      budget_.spend(steps * static_cast<std::uint64_t>(precision_) / 128);
      Ball value = factor.at(point);
      for (const auto& [axis, base] : bases) {
        value *= power(base.at(point), static_cast<long>(point[axis]));
      }
      return value;
    };
    const std::optional<Trade> trade = widest_trade(cell);
    if (!trade) {
      return exp(log_multinomial(corner(cell))) * weight_at(corner(cell));
    }
    Ball total;
    for_each_split(trade->across, groups_, sizes_, [&](Point point) {
      const std::uint64_t both = point[trade->pool];
      const Interval range = trade->range(cell, both);
      Ball ways = exp(log_multinomial(point) + log_binomial(both, range.low, precision_));
      for (std::uint64_t count = range.low; count <= range.high; ++count) {
        point[trade->runner] = count;
        point[trade->pool] = both - count;
        total += ways * weight_at(point);
        ways *= both - count;
        ways /= count + 1;
      }
    });
    return total;
  }

  const std::vector<TypeGroup>& groups_;
  const Sizes& sizes_;
  long precision_;
  Budget& budget_;
};

}  // namespace

Ball enclose(const CountSum& sum, const Sizes& sizes, long precision, Budget& budget) {
  BallSum balls(sum, sizes, precision, budget);
  Ball total;
  for (const Summand& summand : sum.summands) {
    total += balls.of(summand);
  }
  return total;
}

}  // namespace aggcheck
