#include "engine/aggregators/classification/exactness.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/aggregators/classification/convergence.hpp"
#include "engine/aggregators/classification/cutting.hpp"
#include "engine/aggregators/classification/limits.hpp"
#include "engine/algebra/notation.hpp"

namespace aggcheck::aggregators {
namespace {

using Kind = Value::Kind;

/// What a value is on a plane or a ray.
struct Shape {
  /// Whether it is a constant or the sigmoid of a polynomial in n.
  Answer regular = Answer::undecided;
  /// Absent for a constant.
  std::optional<Polynomial> log_odds;
  Region region;
};

/// Puts n on the axis of n0. On a ray it is then the only variable.
Substitution by_size(const Region& region) {
  const Polynomial n = Polynomial::variable(n0_axis);
  if (region.plane() || region.bounded_side()) {
    return {{n0_axis, n - Polynomial::variable(n1_axis)}};
  }
  const Counts step = region.direction();
  const Real slope = real_of(step[1]) / real_of(step[0] + step[1]);
  const Polynomial n1 = Polynomial(real_of(region.base[1])) +
                        slope * (n - Polynomial(real_of(region.base[0] + region.base[1])));
  return {{n0_axis, n - n1}, {n1_axis, n1}};
}

/// If the odds are one exponential, it is the ratio of the leading terms.
Shape shape_of_quotient(const Quotient& quotient, const Region& region, Budget& budget) {
  const Quotient local = substitute(quotient, by_size(region), budget);
  const ClosedForm& on = local.numerator;
  const ClosedForm off = local.denominator - on;
  const std::optional<GrowthTerm> top = dominant_term(on, budget);
  const std::optional<GrowthTerm> bottom = dominant_term(off, budget);
  if (!top || !bottom) {
    return {};
  }
  if (top->coefficient == Real() || bottom->coefficient == Real()) {
    return {.regular = Answer::yes};
  }
  const Polynomial exponent = top->exponent - bottom->exponent;
  const ClosedForm odds(Polynomial(top->coefficient), exponent);
  const Answer regular =
      vanishes(scaled(on, bottom->coefficient) - product(odds, off, budget), budget);
  const Polynomial d = without_zeros(exponent);
  const auto is_settled = [](const auto& term) { return is_zero(term.second) == Answer::no; };
  if (regular != Answer::yes || !std::ranges::all_of(d.terms(), is_settled)) {
    return {.regular = regular == Answer::no ? regular : Answer::undecided};
  }
  if (d.terms().empty() || d.mentions(n1_axis)) {
    return {.regular = d.terms().empty() ? Answer::yes : Answer::no};
  }
  const Real ratio = top->coefficient / bottom->coefficient;
  return sign(ratio) == 1 ? Shape{Answer::yes, d + Polynomial(log(ratio))} : Shape();
}

/// Built from polynomials by arithmetic, powers, logs and exponentials of what converges. Such a
/// function cannot approach its limit as fast as the sigmoid of a polynomial does.
bool is_tempered(const Value& value, const Regime& regime, Budget& budget) {
  if (value.is_quotient()) {
    return as_polynomial(value.quotient.numerator) && as_polynomial(value.quotient.denominator);
  }
  if (value.kind == Kind::exp || value.kind == Kind::sigmoid) {
    const std::optional<Limit> inner = limit_of(value.operands[0], regime, budget);
    if (!inner || inner->infinite != 0) {
      return false;
    }
  }
  return !value.operands.empty() && std::ranges::all_of(value.operands, [&](const Value& part) {
    return is_tempered(part, regime, budget);
  });
}

/// A function of quotients can only be refuted: it differs from its limit all along some ray, and
/// does not tend to 0 or 1 exponentially.
Shape shape_of_function(const Value& value, const Region& region, Budget& budget) {
  const Region spine = ray(region.base, region.direction());
  const Regime outwards{coordinates(spine)};
  const std::optional<Limit> limit = limit_of(value, outwards, budget);
  if (!limit || limit->infinite != 0 ||
      (!is_tempered(value, outwards, budget) &&
       sign(limit->value * (Real(1) - limit->value)) != 1)) {
    return {};
  }
  for (const Slice& slice : cut(minus(value, limit->value, budget), spine, {1, 0, 1}, budget)) {
    if (!slice.region.finite() && slice.certain && slice.which == 1) {
      return {.regular = Answer::no};
    }
  }
  return {};
}

Shape shape_of(const Value& value, const Region& region, Budget& budget) {
  const Value own = pinned(value, region, budget);
  Shape shape = own.is_quotient() ? shape_of_quotient(own.quotient, region, budget)
                                  : shape_of_function(own, region, budget);
  shape.region = region;
  return shape;
}

bool mentions(const Value& value, AxisId axis) {
  return value.kind == Kind::unknown || value.quotient.mentions(axis) ||
         std::ranges::any_of(value.operands,
                             [&](const Value& part) { return mentions(part, axis); });
}

/// A strip may have another constant on each of its rays.
std::vector<Shape> shapes_of(const Piece& piece, Budget& budget) {
  const Counts heading = piece.region.direction();
  if ((heading[0] == 0 || !mentions(piece.value, n0_axis)) &&
      (heading[1] == 0 || !mentions(piece.value, n1_axis))) {
    return {{.regular = Answer::yes, .region = piece.region}};
  }
  const Shape whole = shape_of(piece.value, piece.region, budget);
  if (whole.regular == Answer::yes || !piece.region.bounded_side()) {
    return {whole};
  }
  std::vector<Shape> shapes;
  for (const Region& part : rays_of(piece.region)) {
    shapes.push_back(shape_of(piece.value, part, budget));
    if (shapes.back().regular == Answer::no) {
      break;
    }
  }
  return shapes;
}

Answer agree(const Shape& left, const Shape& right) {
  if (!left.log_odds || !right.log_odds) {
    return left.log_odds || right.log_odds ? Answer::no : Answer::yes;
  }
  const Answer same = is_zero(*left.log_odds - *right.log_odds);
  const Answer opposite = is_zero(*left.log_odds + *right.log_odds);
  if (same == Answer::yes || opposite == Answer::yes) {
    return Answer::yes;
  }
  return same == opposite ? same : Answer::undecided;
}

std::string place_of(const Region& region) {
  if (region.plane()) {
    return "where both counts are large";
  }
  const Counts step = region.direction();
  if (region.depth() == unbounded) {
    return "along (n0, n1) = " + describe(line(region.base, step));
  }
  return step[1] == 0 ? fmt::format("where n1 = {} and n0 is large", region.base[1])
                      : fmt::format("where n0 = {} and n1 is large", region.base[0]);
}

std::string shape_text(const Shape& shape) {
  const std::string form = shape.log_odds
                               ? fmt::format("sigmoid({})", to_string(*shape.log_odds, {"", "n"}))
                               : "constant";
  return form + " " + place_of(shape.region);
}

Exactness refuted(std::string reason) {
  return {.exact = Answer::no, .reason = std::move(reason)};
}

}  // namespace

Exactness exactness(const Pieces& pieces, Budget& budget) {
  // Certain pieces come first, so that the others are compared with one of them.
  Pieces ordered = pieces;
  std::erase_if(ordered, [](const Piece& piece) { return piece.region.finite(); });
  std::ranges::stable_sort(ordered, std::greater(), [](const Piece& piece) {
    return std::pair(piece.certain, piece.region.plane());
  });
  std::optional<Shape> first;
  bool settled = true;
  for (const Piece& piece : ordered) {
    for (const Shape& shape : shapes_of(piece, budget)) {
      if (shape.regular == Answer::no && piece.certain) {
        return refuted(place_of(shape.region) +
                       ", it is neither constant nor the sigmoid of a polynomial in n");
      }
      if (shape.regular != Answer::yes) {
        settled = false;
        continue;
      }
      first = first.value_or(shape);
      const Answer agrees = agree(*first, shape);
      if (agrees == Answer::no && piece.certain) {
        return refuted(fmt::format("it is {} but {}, and no one factor on the sizes allows both",
                                   shape_text(*first), shape_text(shape)));
      }
      settled = settled && agrees == Answer::yes;
    }
  }
  return settled && first ? Exactness{.exact = Answer::yes, .log_odds = first->log_odds}
                          : Exactness();
}

}  // namespace aggcheck::aggregators
