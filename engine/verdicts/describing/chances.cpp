#include "engine/verdicts/describing/chances.hpp"

#include "engine/algebra/identity.hpp"
#include "engine/algebra/quotient.hpp"

namespace aggcheck::describing {
namespace {

Polynomial with_short_numbers(const Polynomial& polynomial) {
  Polynomial::Terms terms;
  for (const auto& [powers, number] : polynomial.terms()) {
    terms.emplace(powers, simplify(number));
  }
  return Polynomial(std::move(terms));
}

ClosedForm tidied(const ClosedForm& form, Budget& budget) {
  const ClosedForm classes = by_class(form, budget);
  ClosedForm result;
  for (const auto& [exponent, coefficient] : classes.terms()) {
    if (is_zero(coefficient) != Answer::yes) {
      result += ClosedForm(with_short_numbers(coefficient), with_short_numbers(exponent));
    }
  }
  return result;
}

/// A number times an exponential.
struct Monomial {
  Real number;
  Polynomial exponent;
};

/// That of the first term of a form that is positive somewhere, if it cannot be zero.
std::optional<Monomial> first_monomial(const ClosedForm& form) {
  const auto& [exponent, coefficient] = *form.terms().begin();
  const Real& number = coefficient.terms().begin()->second;
  const bool is_all = form.terms().size() == 1 && coefficient.length() == 1;
  if (!is_all && sign(number).value_or(0) == 0) {
    return std::nullopt;
  }
  return Monomial{number, exponent};
}

ClosedForm over(const ClosedForm& form, const Monomial& divisor, Budget& budget) {
  return tidied(divide(form, ClosedForm(Polynomial(divisor.number), divisor.exponent)).numerator,
                budget);
}

bool is_monomial(const ClosedForm& form) {
  return form.terms().size() == 1 && form.terms().begin()->second.is_constant();
}

/// A form that is not zero at all counts may yet be so on the few values of a bounded side.
bool zero_throughout(const ClosedForm& form, Box box, Budget& budget) {
  const ClosedForm pinned = pin(form, box);
  if (vanishes(pinned, budget) == Answer::yes) {
    return true;
  }
  for (AxisId axis = 0; axis < box.size(); ++axis) {
    const Interval side = box[axis];
    if (!side.bounded() || !pinned.mentions(axis)) {
      continue;
    }
    for (std::uint64_t value = side.low; value <= side.high; ++value) {
      budget.spend(20 * pinned.length());
      box[axis] = {value, value};
      if (!zero_throughout(pinned, box, budget)) {
        return false;
      }
    }
    return true;
  }
  return false;
}

Chance substituted(const Chance& chance, AxisId axis, const Polynomial& image, Budget& budget) {
  if (!chance.mentions(axis)) {
    return chance;
  }
  const Substitution images{{axis, image}};
  return {substitute(chance.off, images, budget), substitute(chance.on, images, budget)};
}

}  // namespace

Chance certainly(bool value) {
  return {.off = ClosedForm(Real(value ? 0 : 1)), .on = ClosedForm(Real(value ? 1 : 0))};
}

ClosedForm total_of(const Chance& chance, Budget& budget) {
  return tidied(chance.off + chance.on, budget);
}

Chance reduced(const Chance& chance, Budget& budget) {
  Chance tidy{tidied(chance.off, budget), tidied(chance.on, budget)};
  if (tidy.off.terms().empty() || tidy.on.terms().empty()) {
    return tidy.defined() ? certainly(tidy.off.terms().empty()) : tidy;
  }
  const std::optional<Monomial> off = first_monomial(tidy.off);
  const std::optional<Monomial> on = first_monomial(tidy.on);
  if (off && on) {
    const ClosedForm odds = over(ClosedForm(Polynomial(on->number), on->exponent), *off, budget);
    if ((is_monomial(tidy.off) && is_monomial(tidy.on)) ||
        vanishes(tidy.on - product(odds, tidy.off, budget), budget) == Answer::yes) {
      return {ClosedForm(Real(1)), odds};
    }
  }
  const ClosedForm total = total_of(tidy, budget);
  const std::optional<Monomial> scale =
      total.terms().empty() ? std::nullopt : first_monomial(total);
  if (!scale) {
    return tidy;
  }
  return {over(tidy.off, *scale, budget), over(tidy.on, *scale, budget)};
}

bool agree_on(const Chance& left, const Chance& right, const Box& box, Budget& budget) {
  if (!left.defined() || !right.defined()) {
    return left.defined() == right.defined();
  }
  const ClosedForm excess =
      product(left.on, right.off, budget) - product(left.off, right.on, budget);
  return zero_throughout(excess, box, budget);
}

bool agree(const Chances& left, const Chances& right, const Condition& points, std::size_t axes,
           Budget& budget) {
  using Label = Diagram::Label;
  // Label 0 is for the cells that need no test.
  std::vector<std::pair<Label, Label>> pairs(1);
  const auto pair_up = [&](Label first, Label second) {
    if (left.value(first) == right.value(second)) {
      return Label{0};
    }
    pairs.emplace_back(first, second);
    return static_cast<Label>(pairs.size() - 1);
  };
  const Diagram paired = overlay(left.diagram(), right.diagram(), pair_up, budget);
  bool same = true;
  const auto test = [&](const Box& cell, Label label) {
    const auto [first, second] = pairs[label];
    same = same && (label == 0 || agree_on(left.value(first), right.value(second), cell, budget));
  };
  for_each_cell(overlay(points, paired, std::multiplies<>(), budget), Box(axes), test, budget);
  return same;
}

Diagram with_one_more(const Diagram& diagram, AxisId axis) {
  Diagram::Builder builder;
  std::vector<Diagram::Link> links;
  const auto image = [&](Diagram::Link link) { return link.leaf ? link : links[link.index]; };
  for (const Diagram::Split& split : diagram.splits()) {
    std::vector<Diagram::Branch> branches;
    for (const auto& [start, target] : split.branches) {
      const bool moves = split.axis == axis && start > 0;
      if (moves && start == 1) {
        branches.clear();
      }
      branches.push_back({moves ? start - 1 : start, image(target)});
    }
    links.push_back(builder.split(split.axis, std::move(branches)));
  }
  return std::move(builder).finish(image(diagram.root()));
}

Chances with_one_more(const Chances& chances, AxisId axis, Budget& budget) {
  const Polynomial next = Polynomial::variable(axis) + Polynomial(Real(1));
  const auto image = [&](Diagram::Label label, Diagram::Label) {
    return substituted(chances.value(label), axis, next, budget);
  };
  return tabulate(with_one_more(chances.diagram(), axis), Diagram(), image, budget);
}

Chances held_at(const Chances& chances, AxisId axis, std::uint64_t value, Budget& budget) {
  const Polynomial held{Real(Integer(value))};
  const auto image = [&](const Chance& chance) {
    return chance.mentions(axis) ? reduced(substituted(chance, axis, held, budget), budget)
                                 : chance;
  };
  return map_values(chances.restricted(axis, value, budget), image, budget);
}

}  // namespace aggcheck::describing
