#include "engine/counting/marginals/total_weight.hpp"

#include <algorithm>
#include <set>

#include "engine/algebra/affordable.hpp"
#include "engine/algebra/enclosed.hpp"
#include "engine/counting/marginals/indexed_sum.hpp"
#include "engine/pipeline/product_form/summation.hpp"

namespace aggcheck {
namespace {

/// A closed form that takes longer than this is too long to be of use.
constexpr std::uint64_t steps_for_closed_form = 2'000'000;

/// The weight at each point, with the propositions and each type's own atoms summed.
CountSum unary_sum(ProductForm product, Budget& budget) {
  for (AxisId axis = 0; axis < product.axes.size(); ++axis) {
    product.axes[axis].parent = axis;
  }
  const auto plain = [](const ClosedForm& form) { return CountWeight{.factor = form}; };
  CountSum sum = count_sum(map_values(sum_out(product, budget), plain, budget), product.axes,
                           product.form.vocabulary, budget);
  sum.atoms = atoms_with(Role::summed, product.form);
  return sum;
}

/// One term of a summand, summed over its cell. The first type of each group then stands for all.
Piecewise<ClosedForm> summed_term(const CountSum& sum, const Box& cell, const Polynomial& exponent,
                                  Budget& budget) {
  ProductForm term;
  term.log_u = only_where(inside(cell), Piecewise(exponent), budget);
  for (AxisId axis = 0; axis < sum.axes; ++axis) {
    term.axes.push_back({.parent = axis});
  }
  for (const TypeGroup& group : sum.groups) {
    for (const AxisId type : group.types) {
      term.axes[type].parent = group.types[0];
    }
  }
  return sum_out(term, budget);
}

/// From the counts of unnamed individuals to the sizes.
Piecewise<ClosedForm> of_sizes(const Piecewise<ClosedForm>& total, const CountSum& sum,
                               std::size_t domains, Budget& budget) {
  Box within(sum.axes, {0, 0});
  Substitution images;
  for (const TypeGroup& group : sum.groups) {
    within[group.types[0]] = {};
    images[group.types[0]] =
        Polynomial::variable(group.domain) - Polynomial(Real(Integer(group.named)));
  }
  std::vector<Piecewise<ClosedForm>> parts;
  const auto visit = [&](const Box& cell, Diagram::Label label) {
    Box sizes(domains);
    for (const TypeGroup& group : sum.groups) {
      sizes[group.domain] = cell[group.types[0]] + Interval{group.named, group.named};
    }
    parts.emplace_back(inside(sizes),
                       std::vector{ClosedForm(), substitute(total.value(label), images, budget)});
  };
  for_each_cell(total.diagram(), within, visit, budget);
  return sum_of(std::move(parts), budget);
}

/// The factors of a term that do not change as individuals move between the types of a group.
Polynomial in_sizes(const Polynomial& coefficient, const CountSum& sum) {
  for (const TypeGroup& group : sum.groups) {
    const auto is_mentioned = [&](AxisId type) { return coefficient.mentions(type); };
    if (group.types.size() > 1 && std::ranges::any_of(group.types, is_mentioned)) {
      throw OutsideFragment({}, "a count is a factor of the weight");
    }
  }
  return coefficient;
}

/// A power has a closed form if its base is a number.
Polynomial log_of_powers(const CountWeight& weight, const Box& cell) {
  Polynomial total;
  for (const auto& [axis, base] : weight.bases) {
    const ClosedForm number = pin(base, cell);
    const Real value = evaluate(number, corner(cell));
    if (number != ClosedForm(value)) {
      throw OutsideFragment({}, "the weight of one member depends on the counts");
    }
    total = total + log(value) * Polynomial::variable(axis);
  }
  return total;
}

Piecewise<ClosedForm> closed_sum(const CountSum& sum, std::size_t domains, Budget& budget) {
  std::vector<Piecewise<ClosedForm>> terms;
  for (const Summand& summand : sum.summands) {
    const Polynomial powers = log_of_powers(summand.weight, summand.cell);
    for (const auto& [exponent, coefficient] : summand.weight.factor.terms()) {
      const ClosedForm factor(in_sizes(pin(coefficient, summand.cell), sum));
      const auto scale = [&](const ClosedForm& form) { return product(factor, form, budget); };
      terms.push_back(
          map_values(summed_term(sum, summand.cell, exponent + powers, budget), scale, budget));
    }
  }
  return of_sizes(sum_of(std::move(terms), budget), sum, domains, budget);
}

CountSum sum_for(Problem problem, Budget& budget) {
  for (Relation& relation : problem.vocabulary.relations) {
    relation.role = Role::summed;
  }
  try {
    return unary_sum(product_form(problem, budget), budget);
  } catch (const OutsideFragment&) {
    if (std::optional<CountSum> sum = indexed_sum(std::move(problem), budget)) {
      return std::move(*sum);
    }
    throw;
  }
}

}  // namespace

TotalWeight::TotalWeight(Problem problem, Budget& budget)
    : domains_(problem.vocabulary.populations.size()) {
  symbolic_ = std::ranges::any_of(problem.factors, [](const Factor& factor) {
    return factor.weight && factor.weight->has_parameters();
  });
  sum_ = sum_for(std::move(problem), budget);
  closed_ = if_affordable(budget, steps_for_closed_form,
                          [&](Budget& share) { return closed_sum(sum_, domains_, share); });
}

bool TotalWeight::is_positive(const Sizes& sizes) const {
  return aggcheck::is_positive(sum_, sizes);
}

// A summand is positive throughout its cell, whose counts add up to every size between those of its
// corners.
Condition TotalWeight::positive_sizes(Budget& budget) const {
  std::set<Box> boxes;
  for (const Summand& summand : sum_.summands) {
    budget.spend(sum_.axes);
    Box sizes(domains_);
    for (const TypeGroup& group : sum_.groups) {
      sizes[group.domain] = {group.named, group.named};
      for (const AxisId type : group.types) {
        sizes[group.domain] = sizes[group.domain] + summand.cell[type];
      }
    }
    boxes.insert(std::move(sizes));
  }
  std::vector<Condition> positive;
  std::ranges::transform(boxes, std::back_inserter(positive), inside);
  return any_of(std::move(positive), budget);
}

Real TotalWeight::exact(const Sizes& sizes, Budget& budget) const {
  const ClosedForm& form = closed_.value().at(sizes);
  budget.spend(20 * form.length());
  return evaluate(form, sizes);
}

Ball TotalWeight::enclosure(const Sizes& sizes, long precision, Budget& budget) const {
  return enclose(closed_.value().at(sizes), sizes, precision, budget);
}

}  // namespace aggcheck
