#include "engine/aggregators/classification/premises.hpp"

#include <algorithm>
#include <array>

#include "engine/aggregators/classification/positivity.hpp"
#include "engine/aggregators/classification/tiling.hpp"
#include "engine/aggregators/classification/trees.hpp"
#include "formulas/syntax/input_limits.hpp"

namespace aggcheck::aggregators {
namespace {

using SignCases = std::vector<SignCase>;

Tree whole_tree(std::int64_t number) {
  return Tree(Real(Integer(static_cast<long>(number))));
}

/// The number, if it is whole and a counting quantifier can count beyond it.
std::optional<std::int64_t> countable(const std::optional<Real>& number) {
  const std::optional<Rational> exact = number ? number->rational() : std::nullopt;
  if (!exact || cln::denominator(*exact) != 1 ||
      cln::abs(*exact) >= Integer(static_cast<unsigned long>(max_counting_bound))) {
    return std::nullopt;
  }
  return cln::cl_I_to_long(cln::numerator(*exact));
}

/// The measure of which `of_n0 * n0 + of_n1 * n1` is a multiple.
std::optional<Measure> measure_along(const Real& of_n0, const Real& of_n1) {
  if (of_n1 == Real()) {
    return Measure{.of_n0 = 1};
  }
  const std::optional<Rational> slope =
      sign(of_n1).value_or(0) == 0 ? std::nullopt : simplify(of_n0 / of_n1).rational();
  if (!slope || (*slope > 0 && *slope != 1)) {
    return std::nullopt;
  }
  const std::optional<std::int64_t> above = countable(Real(cln::numerator(*slope)));
  const std::optional<std::int64_t> below = countable(Real(cln::denominator(*slope)));
  return above && below ? std::optional(Measure{*above, *below}) : std::nullopt;
}

std::optional<SignCases> split_at_root(const Polynomial& line, const Premise& premise, Cases cases,
                                       Budget& budget) {
  const auto coefficient = [&](AxisId axis) {
    const auto term = line.terms().find({{axis, 1}});
    return term == line.terms().end() ? Real() : term->second;
  };
  const std::optional<Measure> measure = measure_along(coefficient(n0_axis), coefficient(n1_axis));
  if (!measure) {
    return std::nullopt;
  }
  const Real scale = measure->of_n1 == 0
                         ? coefficient(n0_axis)
                         : coefficient(n1_axis) / whole_tree(measure->of_n1).number();
  const int direction = sign(scale).value_or(0);
  if (direction == 0) {
    return std::nullopt;
  }
  const Real root = -line.constant_term() / scale;
  const std::optional<std::int64_t> down = countable(whole_part(root, budget));
  const std::optional<std::int64_t> minus_up = countable(whole_part(-root, budget));
  if (!down || !minus_up) {
    return std::nullopt;
  }
  if (direction < 0) {
    std::ranges::reverse(cases);
  }
  // The stretch of sign i ends just before start i + 1.
  const std::array starts{-Stretch::endless, -*minus_up, *down + 1};
  SignCases parts;
  for (std::size_t first = 0, next = 1; next <= cases.size(); ++next) {
    if (next < cases.size() && cases[next] == cases[first]) {
      continue;
    }
    const Stretch stretch{starts[first], next < cases.size() ? starts[next] - 1 : Stretch::endless};
    if (std::optional<Premise> part = narrowed(premise, *measure, stretch)) {
      parts.push_back({std::move(*part), cases[first]});
    }
    first = next;
  }
  return parts;
}

std::optional<SignCases> split_by_cells(const ClosedForm& form, const Premise& premise,
                                        const Cases& cases, Budget& budget) {
  const Tree which(Tree::Kind::by_sign,
                   {tree_of(Piecewise(form), counts_on_axes()), Tree(real_of(cases[0])),
                    Tree(real_of(cases[1])), Tree(real_of(cases[2]))});
  const std::optional<std::vector<Tile>> tiles = tile(which, {}, 0, {}, budget);
  if (!tiles) {
    return std::nullopt;
  }
  SignCases parts;
  for (const Tile& own : *tiles) {
    if (std::optional<Premise> part = narrowed(premise, own.cell)) {
      parts.push_back(
          {std::move(*part), static_cast<std::size_t>(countable(own.probability).value())});
    }
  }
  return parts;
}

}  // namespace

Stretch range_of(const Measure& measure) {
  if (measure.modulus != 0) {
    return {0, measure.modulus - 1};
  }
  return measure.is_difference() ? Stretch() : Stretch{.low = measure.of_n0 * measure.of_n1};
}

std::optional<Premise> narrowed(Premise premise, const Measure& measure, Stretch stretch) {
  const Stretch known = premise.contains(measure) ? premise.at(measure) : range_of(measure);
  stretch = {std::max(stretch.low, known.low), std::min(stretch.high, known.high)};
  if (stretch.low > stretch.high) {
    return std::nullopt;
  }
  if (stretch != known) {
    premise[measure] = stretch;
  }
  return premise;
}

std::optional<Premise> narrowed(const Premise& premise, const Cell& cell) {
  const auto stretch_of = [](const Interval& side) {
    if ((side.bounded() ? side.high : side.low) > max_counting_bound) {
      throw BudgetExceeded("encoding-size", "the encoding would have to count beyond 10^9");
    }
    return Stretch{static_cast<std::int64_t>(side.low),
                   side.bounded() ? static_cast<std::int64_t>(side.high) : Stretch::endless};
  };
  const std::optional<Premise> half = narrowed(premise, {.of_n0 = 1}, stretch_of(cell[0]));
  return half ? narrowed(*half, {.of_n1 = 1}, stretch_of(cell[1])) : std::nullopt;
}

std::optional<Premise> united(Premise lower, const Premise& upper) {
  const auto [own, other] = std::ranges::mismatch(lower, upper);
  if (own == lower.end() || other == upper.end() || own->first != other->first ||
      own->second.high != other->second.low - 1 ||
      !std::equal(std::next(own), lower.end(), std::next(other), upper.end())) {
    return std::nullopt;
  }
  own->second.high = other->second.high;
  if (own->second == range_of(own->first)) {
    lower.erase(own);
  }
  return lower;
}

Tree only_where(const Premise& premise, Tree tree) {
  for (const auto& [measure, stretch] : premise) {
    Tree value = whole_tree(measure.of_n0) * Tree(Tree::Kind::n0) +
                 whole_tree(measure.of_n1) * Tree(Tree::Kind::n1);
    if (measure.modulus != 0) {
      const Tree modulus = whole_tree(measure.modulus);
      value = value - modulus * Tree(Tree::Kind::floor, {value * reciprocal(modulus)});
    }
    if (stretch.low != range_of(measure).low) {
      tree = if_less(value, whole_tree(stretch.low), Tree(), tree);
    }
    if (stretch.high != range_of(measure).high) {
      tree = if_less(whole_tree(stretch.high), value, Tree(), tree);
    }
  }
  return tree;
}

std::optional<SignCases> split_by_sign(const Value& value, const Premise& premise,
                                       const Cases& cases, Budget& budget) {
  if (!value.is_quotient()) {
    return std::nullopt;
  }
  if (const std::optional<int> only =
          signs_from_zero_on(value.quotient.numerator, budget).single()) {
    const int place = *only + 1;
    return SignCases{{premise, cases.at(static_cast<std::size_t>(place))}};
  }
  const ClosedForm form = with_same_sign(value.quotient.numerator);
  const std::optional<Polynomial> polynomial = as_polynomial(form);
  if (polynomial && polynomial->degree() == 1) {
    if (std::optional<SignCases> parts = split_at_root(*polynomial, premise, cases, budget)) {
      return parts;
    }
  }
  return split_by_cells(form, premise, cases, budget);
}

std::optional<Real> whole_part(const Real& number, Budget& budget) {
  return value_at(Tree(Tree::Kind::floor, {Tree(number)}), {0, 1}, budget);
}

bool is_function_of_size(const Polynomial& polynomial, Budget& budget) {
  const Polynomial size = Polynomial::variable(n0_axis) + Polynomial::variable(n1_axis);
  return substitute(polynomial, {{n0_axis, Polynomial()}, {n1_axis, size}}, budget) == polynomial;
}

}  // namespace aggcheck::aggregators
