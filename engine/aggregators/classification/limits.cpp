#include "engine/aggregators/classification/limits.hpp"

#include <algorithm>

namespace aggcheck::aggregators {
namespace {

using Kind = Value::Kind;
using Degrees = std::array<std::int64_t, 2>;
using Growing = std::array<bool, 2>;

constexpr std::uint64_t steps_per_comparison = 30;

Degrees degrees_of(const Powers& powers) {
  Degrees degrees{};
  for (const auto& [axis, exponent] : powers) {
    degrees[axis == n0_axis ? 0 : 1] = exponent;
  }
  return degrees;
}

std::vector<GrowthTerm> summands_of(const ClosedForm& form) {
  std::vector<GrowthTerm> summands;
  for (const auto& [exponent, coefficient] : form.terms()) {
    for (const auto& [powers, number] : coefficient.terms()) {
      if (is_zero(number) != Answer::yes) {
        summands.push_back({exponent, powers, number});
      }
    }
  }
  return summands;
}

bool outgrows(const Degrees& high, const Degrees& low, const Growing& growing) {
  return high[0] >= low[0] && high[1] >= low[1] &&
         ((growing[0] && high[0] > low[0]) || (growing[1] && high[1] > low[1]));
}

/// The variables in which the polynomial is at least linear in the end. Nothing unless each of its
/// negative terms is outgrown by a positive one.
std::optional<Growing> rising_variables(const Polynomial& polynomial, const Growing& growing) {
  std::vector<Degrees> positive;
  std::vector<Degrees> others;
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    if (const std::optional<int> side = sign(coefficient); side != 0) {
      (side == 1 ? positive : others).push_back(degrees_of(powers));
    }
  }
  for (const Degrees& low : others) {
    if (std::ranges::none_of(positive,
                             [&](const auto& high) { return outgrows(high, low, growing); })) {
      return std::nullopt;
    }
  }
  Growing rising{};
  for (const Degrees& degrees : positive) {
    rising = {rising[0] || degrees[0] > 0, rising[1] || degrees[1] > 0};
  }
  return rising;
}

/// Whether `low / high` tends to zero. An exponential in a variable beats every power of it.
bool outgrows(const GrowthTerm& high, const GrowthTerm& low, const Growing& growing) {
  const std::optional<Growing> rising = rising_variables(high.exponent - low.exponent, growing);
  if (!rising) {
    return false;
  }
  bool decays = false;
  for (std::size_t side = 0; side < 2; ++side) {
    const std::int64_t gain = degrees_of(high.powers)[side] - degrees_of(low.powers)[side];
    if (gain < 0 && !(*rising)[side]) {
      return false;
    }
    decays = decays || (growing[side] && ((*rising)[side] || gain > 0));
  }
  return decays;
}

/// Whether `small / large` tends to zero, with `large` of the given sign in the end: the terms of
/// `large` with that sign must outgrow its other terms, and all those of `small`.
bool negligible(const ClosedForm& small, const ClosedForm& large, int side, const Growing& growing,
                Budget& budget) {
  std::vector<GrowthTerm> main;
  std::vector<GrowthTerm> rest = summands_of(by_class(small, budget));
  for (const GrowthTerm& summand : summands_of(by_class(large, budget))) {
    (sign(summand.coefficient) == side ? main : rest).push_back(summand);
  }
  budget.spend(steps_per_comparison * main.size() * rest.size());
  return std::ranges::all_of(rest, [&](const GrowthTerm& low) {
    return std::ranges::any_of(main,
                               [&](const auto& high) { return outgrows(high, low, growing); });
  });
}

/// The limit on the diagonal is the only candidate.
std::optional<Limit> limit_in(const Regime& regime, const Quotient& quotient, Budget& budget) {
  const Quotient local = substitute(quotient, regime.counts, budget);
  const Substitution diagonal{{n1_axis, Polynomial::variable(n0_axis)}};
  std::optional<Limit> limit = aggcheck::limit_of(substitute(local, diagonal, budget), budget);
  if (!limit || (regime.growing[0] && !local.mentions(n1_axis))) {
    return limit;
  }
  const bool proved =
      limit->infinite == 0
          ? negligible(excess_over(local, limit->value), local.denominator, 1, regime.growing,
                       budget)
          : negligible(local.denominator, local.numerator, limit->infinite, regime.growing, budget);
  return proved ? limit : std::nullopt;
}

int sign_of(const Limit& limit) {
  return limit.infinite != 0 ? limit.infinite : sign(limit.value).value_or(0);
}

std::optional<Limit> limit_of_pair(Kind kind, const Limit& left, const Limit& right) {
  if (left.infinite == 0 && right.infinite == 0) {
    return Limit{.value = kind == Kind::sum ? left.value + right.value : left.value * right.value};
  }
  const int side = kind == Kind::sum ? std::clamp(left.infinite + right.infinite, -1, 1)
                                     : sign_of(left) * sign_of(right);
  return side != 0 ? std::optional(Limit{.infinite = side}) : std::nullopt;
}

std::optional<Limit> limit_of_exp(const Limit& inner) {
  if (inner.infinite == 0) {
    return Limit{.value = exp(inner.value)};
  }
  return inner.infinite > 0 ? inner : Limit();
}

/// The argument is positive all along.
std::optional<Limit> limit_of_log(const Limit& inner) {
  if (sign_of(inner) > 0) {
    return inner.infinite > 0 ? inner : Limit{.value = log(inner.value)};
  }
  const bool zero = inner.infinite == 0 && is_zero(inner.value) == Answer::yes;
  return zero ? std::optional(Limit{.infinite = -1}) : std::nullopt;
}

Limit limit_of_sigmoid(const Limit& inner) {
  if (inner.infinite != 0) {
    return {.value = inner.infinite > 0 ? 1 : 0};
  }
  return {.value = exp(inner.value) / (exp(inner.value) + 1)};
}

std::optional<Limit> limit_of_power(const Limit& base, const Limit& exponent) {
  const std::optional<Limit> logarithm = limit_of_log(base);
  const std::optional<Limit> product =
      logarithm ? limit_of_pair(Kind::product, *logarithm, exponent) : std::nullopt;
  return product ? limit_of_exp(*product) : std::nullopt;
}

}  // namespace

std::optional<Limit> limit_of(const Value& value, const Regime& regime, Budget& budget) {
  if (value.is_quotient()) {
    return limit_in(regime, value.quotient, budget);
  }
  std::vector<Limit> limits;
  for (const Value& operand : value.operands) {
    const std::optional<Limit> limit = limit_of(operand, regime, budget);
    if (!limit) {
      return std::nullopt;
    }
    limits.push_back(*limit);
  }
  switch (value.kind) {
    case Kind::sum:
    case Kind::product:
      return limit_of_pair(value.kind, limits[0], limits[1]);
    case Kind::power:
      return limit_of_power(limits[0], limits[1]);
    case Kind::exp:
      return limit_of_exp(limits[0]);
    case Kind::log:
      return limit_of_log(limits[0]);
    case Kind::sigmoid:
      return limit_of_sigmoid(limits[0]);
    default:
      return std::nullopt;
  }
}

bool tends_to(const Value& value, const Real& number, const Regime& regime, Budget& budget) {
  const std::optional<Limit> limit = limit_of(value, regime, budget);
  return limit && limit->infinite == 0 && is_zero(limit->value - number) == Answer::yes;
}

}  // namespace aggcheck::aggregators
