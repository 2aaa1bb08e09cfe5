// A polynomial is its tangent at the low corner of the box, plus a remainder. Counts are not
// negative, so each monomial's remainder lies between zero and its value at the high corner. A
// linear function is bounded on the region by duality: for any price p, the sum of s_i x_i is at
// most p times the total, plus (s_i - p) times the width of each side with s_i > p. Doubles choose
// the price, and balls compute the bound, so a poor choice can only loosen it.
#include "engine/verdicts/distortion/region_bound.hpp"

#include <algorithm>

namespace aggcheck::distortion {
namespace {

using Monomials = CellForm::Monomials;

Ball signed_by(int sign, const Ball& value) {
  return sign > 0 ? value : Ball() - value;
}

/// `base`, plus each slope times the distance from the low corner, plus a remainder.
struct Tangent {
  Ball base;
  std::map<AxisId, Ball> slopes;
  Ball least_remainder;
  Ball most_remainder;
};

/// The monomial at one corner, or its derivative along an axis.
Ball monomial_at(Ball value, const Powers& powers, const Box& box, std::uint64_t Interval::*end,
                 std::optional<AxisId> derived = std::nullopt) {
  for (const auto& [axis, exponent] : powers) {
    for (std::uint32_t factor = 0; factor < exponent; ++factor) {
      value *= factor == 0 && derived == axis ? exponent : box[axis].*end;
    }
  }
  return value;
}

Tangent tangent_of(const Monomials& monomials, const Box& box) {
  Tangent tangent;
  for (const auto& [powers, coefficient] : monomials) {
    const Ball at_low = monomial_at(coefficient, powers, box, &Interval::low);
    tangent.base += at_low;
    Ball remainder = monomial_at(coefficient, powers, box, &Interval::high) - at_low;
    std::uint32_t degree = 0;
    for (const auto& [axis, exponent] : powers) {
      if (!box[axis].single()) {
        Ball slope = monomial_at(coefficient, powers, box, &Interval::low, axis);
        tangent.slopes[axis] += slope;
        remainder -= slope *= box[axis].high - box[axis].low;
        degree += exponent;
      }
    }
    if (degree > 1) {
      tangent.least_remainder += min(remainder, Ball());
      tangent.most_remainder += max(remainder, Ball());
    }
  }
  return tangent;
}

Tangent less(Tangent left, const Tangent& right) {
  left.base -= right.base;
  for (const auto& [axis, slope] : right.slopes) {
    left.slopes[axis] -= slope;
  }
  left.least_remainder -= right.most_remainder;
  left.most_remainder -= right.least_remainder;
  return left;
}

/// A bound on one side, and the vertex at which the tangent goes furthest that way.
struct Reach {
  Ball bound;
  Point vertex;
};

Reach reach_of(const Tangent& tangent, const Box& region, const Headcounts& headcounts, int sign) {
  Reach reach{.bound = Ball(), .vertex = corner(region)};
  for (const Headcount& headcount : headcounts) {
    std::uint64_t spare = headcount.total;
    std::multimap<double, std::pair<AxisId, Ball>, std::greater<>> steepest;
    for (const AxisId axis : headcount.axes) {
      spare -= region[axis].low;
      if (!region[axis].single()) {
        const auto found = tangent.slopes.find(axis);
        const Ball slope = found == tangent.slopes.end() ? Ball() : signed_by(sign, found->second);
        steepest.emplace(guess(slope), std::pair(axis, slope));
      }
    }
    Ball price;
    std::uint64_t left = spare;
    for (auto side = steepest.begin(); side != steepest.end() && left > 0; ++side) {
      const auto& [axis, slope] = side->second;
      const std::uint64_t taken = std::min(left, region[axis].high - region[axis].low);
      reach.vertex[axis] += taken;
      left -= taken;
      price = slope;
    }
    for (const auto& [rank, side] : steepest) {
      const Interval& counts = region[side.first];
      reach.bound += max(side.second - price, Ball()) *= counts.high - counts.low;
    }
    reach.bound += price *= spare;
  }
  reach.bound = tangent.base + signed_by(sign, reach.bound) +
                (sign > 0 ? tangent.most_remainder : tangent.least_remainder);
  return reach;
}

Monomials enclosed_monomials(const Polynomial& polynomial, long precision) {
  Monomials monomials;
  monomials.reserve(polynomial.length());
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    monomials.emplace_back(powers, enclose(coefficient, precision));
  }
  return monomials;
}

std::uint32_t degree_of(const ClosedForm& form) {
  std::uint32_t degree = 0;
  for (const auto& [exponent, coefficient] : form.terms()) {
    degree = std::max({degree, exponent.degree(), coefficient.degree()});
  }
  return degree;
}

}  // namespace

std::optional<Box> region_of(Box box, const Headcounts& headcounts) {
  for (const auto& [axes, total] : headcounts) {
    Interval sum{0, 0};
    for (const AxisId axis : axes) {
      box[axis].high = std::min(box[axis].high, total);
      sum = sum + box[axis];
    }
    if (total < sum.low || total > sum.high) {
      return std::nullopt;
    }
    for (const AxisId axis : axes) {
      const Interval side = box[axis];
      const std::uint64_t width = side.high - side.low;
      box[axis] = {side.high - std::min(width, sum.high - total),
                   side.low + std::min(width, total - sum.low)};
    }
  }
  return box;
}

// What depends on the sizes alone must cancel exactly, or its remainders would hide a small
// distortion. So in a form that is not linear, one count of each population gives way to the total.
CellForm::CellForm(const ClosedForm& form, const Box& cell, const Headcounts& headcounts,
                   Budget& budget) {
  ClosedForm pinned = headcounts.empty() ? form : pin(form, cell);
  const std::uint32_t degree = degree_of(pinned);
  Substitution images;
  for (std::size_t position = 0; position < headcounts.size() && degree > 1; ++position) {
    const std::vector<AxisId>& axes = headcounts[position].axes;
    const AxisId pivot =
        std::ranges::max(axes, {}, [&](AxisId axis) { return cell[axis].high - cell[axis].low; });
    Polynomial others;
    for (const AxisId axis : axes) {
      others = axis == pivot ? others : others + Polynomial::variable(axis);
    }
    images.emplace(pivot, Polynomial::variable(pivot) - pin(others, cell));
    pivots_.emplace(position, pivot);
  }
  if (!images.empty()) {
    pinned = substitute(pinned, images, budget);
  }
  // A size has up to 40 bits, and its powers may cancel.
  const long precision = 160 + 40 * static_cast<long>(degree);
  steps_ = 10 * (pinned.length() + pinned.terms().size() * cell.size());
  budget.spend(steps_);
  for (const auto& [exponent, coefficient] : pinned.terms()) {
    summands_.push_back(
        {enclosed_monomials(coefficient, precision), enclosed_monomials(exponent, precision)});
  }
  for (const Headcount& headcount : headcounts) {
    std::ranges::copy_if(headcount.axes, std::back_inserter(mentioned_),
                         [&](AxisId axis) { return pinned.mentions(axis); });
  }
  if (mentioned_.empty()) {
    constant_ = log_at(corner(cell), headcounts, Ball());
  }
}

Box CellForm::coordinates(Box box, const Headcounts& headcounts) const {
  for (const auto& [position, pivot] : pivots_) {
    box[pivot] = {headcounts[position].total, headcounts[position].total};
  }
  return box;
}

Ball CellForm::log_at(const Point& point, const Headcounts& headcounts, const Ball& shift) const {
  const Box box = coordinates(box_at(point), headcounts);
  Ball total;
  for (const Summand& summand : summands_) {
    const Ball coefficient = tangent_of(summand.coefficient, box).base;
    total += summand.exponent.empty() && mentioned_.empty()
                 ? coefficient
                 : coefficient * exp(tangent_of(summand.exponent, box).base - shift);
  }
  return shift + log(total);
}

// The summands are bounded one by one, both as they are and as multiples of the leading one. The
// second way is tight where they rise and fall together.
Estimate CellForm::estimate(const Box& region, const Headcounts& headcounts, int sign,
                            Budget& budget) const {
  if (constant_) {
    budget.spend(10 + region.size());
    const Ball value = signed_by(sign, *constant_);
    return {.point = reach_of(Tangent(), region, headcounts, sign).vertex,
            .value = value,
            .bound = value};
  }
  budget.spend(steps_);
  const Box box = coordinates(region, headcounts);
  const auto reach = [&](const Tangent& tangent, int side) {
    return reach_of(tangent, region, headcounts, side);
  };
  std::vector<Tangent> exponents;
  std::size_t leader = 0;
  Reach lead;
  for (const Summand& summand : summands_) {
    Reach own = reach(exponents.emplace_back(tangent_of(summand.exponent, box)), sign);
    if (exponents.size() == 1 || guess(own.bound - lead.bound) > 0) {
      leader = exponents.size() - 1;
      lead = std::move(own);
    }
  }
  Estimate result{.point = lead.vertex,
                  .value = signed_by(sign, log_at(lead.vertex, headcounts, lead.bound))};
  const auto width = [&](AxisId axis) { return box[axis].high - box[axis].low; };
  if (const AxisId widest = std::ranges::max(mentioned_, {}, width); width(widest) > 0) {
    result.cut = widest;
  } else {
    result.bound = result.value;
    return result;
  }
  Ball plain;
  Ball relative;
  for (std::size_t index = 0; index < summands_.size(); ++index) {
    const Ball coefficient = reach(tangent_of(summands_[index].coefficient, box), sign).bound;
    const auto furthest = [&](const Tangent& exponent, const Ball& shift) {
      const Ball low = coefficient * exp(reach(exponent, -1).bound - shift);
      const Ball high = coefficient * exp(reach(exponent, 1).bound - shift);
      return sign > 0 ? max(low, high) : min(low, high);
    };
    plain += furthest(exponents[index], lead.bound);
    relative +=
        index == leader ? coefficient : furthest(less(exponents[index], exponents[leader]), Ball());
  }
  for (const Ball* total : {&plain, &relative}) {
    if (total->sign() == 1) {
      const Ball bound = signed_by(sign, lead.bound + log(*total));
      result.bound = min(result.bound.value_or(bound), bound);
    }
  }
  return result;
}

}  // namespace aggcheck::distortion
