#include "engine/counting/marginals/count_sum.hpp"

#include <algorithm>

namespace aggcheck {

Interval leftover(Interval own, Interval others, std::uint64_t total) {
  return {std::max(own.low, total - std::min(total, others.high)),
          std::min(own.high, total - others.low)};
}

Polynomial atoms_with(Role role, const UnaryForm& form) {
  const auto among = [&](const std::vector<Feature>& features) {
    return Real(Integer(std::ranges::count(features, role, &Feature::role)));
  };
  Polynomial atoms(among(form.propositions));
  for (const DomainId domain : form.populations) {
    atoms = atoms + among(form.properties[domain]) * unnamed_in(form.vocabulary, domain);
  }
  return atoms;
}

Polynomial unnamed_in(const Vocabulary& vocabulary, DomainId domain) {
  const Integer named(vocabulary.populations[domain].named.size());
  return Polynomial::variable(domain) - Polynomial(Real(named));
}

CountSum count_sum(const Piecewise<CountWeight>& weight, const Axes& axes,
                   const Vocabulary& vocabulary, Budget& budget) {
  CountSum sum{.axes = axes.size()};
  Box within(axes.size());
  std::vector<AxisId> propositions;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    const std::optional<DomainId> domain = axes[axis].domain;
    if (!domain) {
      propositions.push_back(axis);
      within[axis] = {0, axes[axis].role == Role::summed ? 0U : 1U};
      continue;
    }
    if (sum.groups.empty() || sum.groups.back().domain != *domain) {
      sum.groups.push_back({*domain, vocabulary.populations[*domain].named.size(), {}});
    }
    sum.groups.back().types.push_back(axis);
  }
  const auto add = [&](const Box& cell, Diagram::Label label) {
    Summand summand{cell, weight.value(label)};
    ClosedForm& factor = summand.weight.factor;
    budget.spend(20 * (cell.size() + factor.length()));
    for (const AxisId axis : propositions) {
      factor = cell[axis].single() ? factor : factor + factor;
      summand.cell[axis] = {0, 0};
    }
    if (!factor.terms().empty()) {
      sum.summands.push_back(std::move(summand));
    }
  };
  for_each_cell(weight.diagram(), within, add, budget);
  return sum;
}

std::optional<Box> narrowed(Box cell, const std::vector<TypeGroup>& groups, const Sizes& sizes) {
  for (const TypeGroup& group : groups) {
    const std::uint64_t total = sizes[group.domain] - group.named;
    Interval all{0, 0};
    for (const AxisId type : group.types) {
      cell[type].high = std::max(cell[type].low, std::min(cell[type].high, total));
      all = all + cell[type];
    }
    if (total < all.low || total > all.high) {
      return std::nullopt;
    }
    for (const AxisId type : group.types) {
      const Interval own = cell[type];
      cell[type] = leftover(own, {all.low - own.low, all.high - own.high}, total);
    }
  }
  return cell;
}

bool is_positive(const CountSum& sum, const Sizes& sizes) {
  return std::ranges::any_of(sum.summands, [&](const Summand& summand) {
    return narrowed(summand.cell, sum.groups, sizes).has_value();
  });
}

}  // namespace aggcheck
