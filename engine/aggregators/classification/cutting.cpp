// A region on which no sign is proved is cut in two. An endless side loses a first stretch, whose
// length doubles, until the dominant class takes over. A plane on which the leading terms disagree
// is cut into two cones, which for a linear form is Euclid's algorithm. Where to cut is a guess,
// and only the proofs of positivity.hpp say what holds on the parts.
#include "engine/aggregators/classification/cutting.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

#include "engine/aggregators/classification/positivity.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck::aggregators {
namespace {

using Kind = Value::Kind;

constexpr std::uint64_t longest_stretch = std::uint64_t{1} << 50U;
constexpr std::uint64_t far_out = std::uint64_t{1} << 30U;
constexpr int most_cuts = 1500;
constexpr int most_linear_cones = 40;
constexpr int most_other_cones = 6;

struct SignedRegion {
  Region region;
  std::bitset<3> cases;
};
using SignedRegions = std::vector<SignedRegion>;

std::bitset<3> cases_of(const Signs& signs, const Cases& cases) {
  const std::array possible{signs.negative, signs.zero, signs.positive};
  std::bitset<3> result;
  for (std::size_t place = 0; place < 3; ++place) {
    result[cases[place]] = result[cases[place]] || possible[place];
  }
  return result;
}

bool has_mixed_leading_terms(const Polynomial& polynomial) {
  Signs signs = Signs::of(0);
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    if (Polynomial({{powers, Real(1)}}).degree() == polynomial.degree()) {
      signs = signs + numbers::possible_signs(coefficient);
    }
  }
  return signs.negative && signs.positive;
}

/// Whether the sign far out may depend on the direction.
bool depends_on_direction(const ClosedForm& form) {
  return std::ranges::any_of(form.terms(), [&](const auto& term) {
    return has_mixed_leading_terms(term.second) ||
           has_mixed_leading_terms(term.first - form.terms().begin()->first);
  });
}

bool is_rational_line(const ClosedForm& form) {
  const std::optional<Polynomial> polynomial = as_polynomial(form);
  if (!polynomial || polynomial->degree() != 1) {
    return false;
  }
  const Real first = polynomial->terms().rbegin()->second;
  return std::ranges::all_of(polynomial->terms(), [&](const auto& term) {
    return term.first.empty() || (term.second / first).rational();
  });
}

/// An index near the zero of a linear form in one variable.
std::optional<std::uint64_t> near_root(const ClosedForm& form) {
  const std::optional<Polynomial> line = as_polynomial(form);
  if (!line || line->degree() != 1) {
    return std::nullopt;
  }
  constexpr long precision = 128;
  const Ball slope = enclose(line->terms().rbegin()->second, precision);
  const double root = -(enclose(line->constant_term(), precision) / slope).approximate();
  if (!(root >= 0 && root < static_cast<double>(longest_stretch))) {
    return std::nullopt;
  }
  return std::max<std::uint64_t>(1, static_cast<std::uint64_t>(std::ceil(root)));
}

class Cutter {
 public:
  Cutter(const ClosedForm& form, const Cases& cases, Budget& budget)
      : form_(with_same_sign(form)), cases_(cases), budget_(budget) {}

  SignedRegions signed_regions(const Region& region) {
    return signed_regions(region, {})
        .value_or(SignedRegions{{region, cases_on(local(region), region)}});
  }

 private:
  /// What was tried on the way to a region.
  struct Effort {
    std::array<std::uint64_t, 2> stretch{1, 1};
    int cones = 0;
  };

  ClosedForm local(const Region& region) {
    return with_same_sign(substitute(form_, coordinates(region), budget_));
  }

  /// A bounded side can also be read from its far end.
  std::bitset<3> cases_on(const ClosedForm& form, const Region& region) {
    std::vector<ClosedForm> readings{form};
    Signs signs = signs_from_zero_on(form, budget_);
    for (std::size_t side = 0; side < 2; ++side) {
      const AxisId axis = count_axes[side];
      if (region.sides[side].endless() || !form.mentions(axis)) {
        continue;
      }
      const Polynomial back =
          Polynomial(real_of(region.sides[side].last)) - Polynomial::variable(axis);
      const std::size_t known = readings.size();
      for (std::size_t place = 0; place < known && cases_of(signs, cases_).count() > 1; ++place) {
        readings.push_back(substitute(readings[place], {{axis, back}}, budget_));
        signs = signs & signs_from_zero_on(readings.back(), budget_);
      }
    }
    return cases_of(signs, cases_);
  }

  /// Nothing if a plane is left unsettled, because cutting it has then gained nothing.
  std::optional<SignedRegions> signed_regions(const Region& region, Effort effort) {
    const ClosedForm form = local(region);
    const SignedRegions whole{{region, cases_on(form, region)}};
    if (whole[0].cases.count() == 1) {
      return whole;
    }
    int& cuts = region.finite() ? finite_cuts_ : endless_cuts_;
    const std::optional<std::array<Region, 2>> parts =
        ++cuts <= most_cuts ? parts_of(region, form, effort) : std::nullopt;
    if (!parts) {
      return region.plane() ? std::nullopt : std::optional(whole);
    }
    const std::optional<SignedRegions> upper = signed_regions((*parts)[1], effort);
    std::optional<SignedRegions> lower = upper ? signed_regions((*parts)[0], effort) : std::nullopt;
    if (!lower) {
      return std::nullopt;
    }
    for (const SignedRegion& part : *upper) {
      const std::optional<Region> both = joined(lower->back().region, part.region);
      if (both && lower->back().cases == part.cases) {
        lower->back().region = *both;
      } else {
        lower->push_back(part);
      }
    }
    return lower;
  }

  std::optional<std::array<Region, 2>> parts_of(const Region& region, const ClosedForm& form,
                                                Effort& effort) {
    const std::array mentioned{form.mentions(n0_axis), form.mentions(n1_axis)};
    if (!mentioned[0] && !mentioned[1]) {
      return std::nullopt;
    }
    if (mentioned[0] != mentioned[1]) {
      const std::size_t side = mentioned[0] ? 0 : 1;
      const std::optional<std::uint64_t> root = near_root(form);
      return root ? split(region, side, std::min(*root, region.sides[side].last))
                  : shortened(region, side, effort);
    }
    if (const std::optional<std::size_t> side = region.bounded_side()) {
      return shortened(region, settles_far_out(region, 1 - *side) ? 1 - *side : *side, effort);
    }
    const int most_cones = is_rational_line(form) ? most_linear_cones : most_other_cones;
    if (depends_on_direction(form) && effort.cones++ < most_cones) {
      return cones(region);
    }
    return shortened(region, effort.stretch[1] < effort.stretch[0] ? 1 : 0, effort);
  }

  bool settles_far_out(const Region& region, std::size_t side) {
    if (!region.sides[side].endless() || std::ranges::max(region.sides[side].step) > far_out) {
      return false;
    }
    const Region tail = split(region, side, far_out)[1];
    return cases_on(local(tail), tail).count() == 1;
  }

  static std::optional<std::array<Region, 2>> shortened(const Region& region, std::size_t side,
                                                        Effort& effort) {
    if (!region.sides[side].endless()) {
      return halves(region, side);
    }
    const std::uint64_t stretch = effort.stretch[side];
    const std::uint64_t longest = region.plane() ? far_out : longest_stretch;
    if (stretch > longest / std::ranges::max(region.sides[side].step)) {
      return std::nullopt;
    }
    effort.stretch[side] *= 2;
    return split(region, side, stretch);
  }

  ClosedForm form_;
  Cases cases_;
  Budget& budget_;
  int finite_cuts_ = 0;
  int endless_cuts_ = 0;
};

/// A value with the sign of `value - level`, with the monotone functions around it undone.
Value unwrapped(const Value& value, const Real& level, Budget& budget) {
  if (value.operands.empty()) {
    return minus(value, level, budget);
  }
  const Value& inner = value.operands[0];
  const std::optional<Real> constant = value.operands.back().constant();
  const int direction = constant ? sign(*constant).value_or(0) : 0;
  const auto directed = [&](const Real& inner_level) {
    const Value result = unwrapped(inner, inner_level, budget);
    return direction > 0 ? result : negated(result, budget);
  };
  if (value.kind == Kind::sum && constant) {
    return unwrapped(inner, level - *constant, budget);
  }
  if (value.kind == Kind::product && direction != 0) {
    return directed(level / *constant);
  }
  if (value.kind == Kind::log) {
    return unwrapped(inner, exp(level), budget);
  }
  const std::optional<int> above_zero = sign(level);
  const std::optional<int> below_one = sign(Real(1) - level);
  if (value.kind == Kind::sum || value.kind == Kind::product || !above_zero || !below_one) {
    return minus(value, level, budget);
  }
  if (*above_zero <= 0) {
    return constant_value(1);
  }
  if (value.kind == Kind::sigmoid) {
    return *below_one <= 0 ? constant_value(-1)
                           : unwrapped(inner, log(level) - log(Real(1) - level), budget);
  }
  if (value.kind == Kind::exp) {
    return unwrapped(inner, log(level), budget);
  }
  return direction != 0 ? directed(exp(log(level) / *constant)) : minus(value, level, budget);
}

/// Without cutting.
Signs signs_on(const Value& wrapped, const Region& region, Budget& budget) {
  const Value value = unwrapped(wrapped, 0, budget);
  if (value.is_quotient()) {
    const ClosedForm form = substitute(value.quotient.numerator, coordinates(region), budget);
    return signs_from_zero_on(with_same_sign(form), budget);
  }
  if (value.kind != Kind::sum && value.kind != Kind::product) {
    return Signs::any();
  }
  const Signs left = signs_on(value.operands[0], region, budget);
  const Signs right = signs_on(value.operands[1], region, budget);
  return value.kind == Kind::sum ? left + right : left * right;
}

SignedRegions regions_of(const Value& value, const Region& region, const Cases& cases,
                         Budget& budget) {
  const Value plain = unwrapped(value, 0, budget);
  if (const std::optional<Real> constant = plain.constant()) {
    return {{region, cases_of(numbers::possible_signs(*constant), cases)}};
  }
  if (plain.is_quotient()) {
    return Cutter(plain.quotient.numerator, cases, budget).signed_regions(region);
  }
  return {{region, cases_of(signs_on(plain, region, budget), cases)}};
}

}  // namespace

std::vector<Slice> cut(const Value& value, const Region& region, const Cases& cases,
                       Budget& budget) {
  std::vector<Slice> slices;
  for (const SignedRegion& part : regions_of(value, region, cases, budget)) {
    for (std::size_t which = 0; which < 3; ++which) {
      if (part.cases[which]) {
        slices.push_back({part.region, which, part.cases.count() == 1});
      }
    }
  }
  return slices;
}

}  // namespace aggcheck::aggregators
