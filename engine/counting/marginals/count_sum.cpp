#include "engine/counting/marginals/count_sum.hpp"

#include <cln/integer.h>

#include <algorithm>
#include <bit>

namespace aggcheck {
namespace {

/// What the other types leave for one, when they may hold `others` of `total` individuals.
Interval leftover(Interval own, Interval others, std::uint64_t total) {
  return {std::max(own.low, total - std::min(total, others.high)),
          std::min(own.high, total - others.low)};
}

class Splits {
 public:
  Splits(const Box& cell, const std::vector<TypeGroup>& groups, const Sizes& sizes,
         const std::function<void(const Point&)>& visit)
      : cell_(cell), visit_(visit), point_(corner(cell)), left_(sizes) {
    for (const TypeGroup& group : groups) {
      left_[group.domain] -= group.named;
      Interval later{0, 0};
      for (const AxisId type : group.types) {
        choices_.push_back({type, group.domain, later});
        later = later + cell[type];
      }
    }
  }

  void run() { choose(choices_.size()); }

 private:
  struct Choice {
    AxisId type = 0;
    DomainId domain = 0;
    /// What the types of the domain that are chosen after this one can hold.
    Interval later;
  };

  void choose(std::size_t remaining) {
    if (remaining == 0) {
      visit_(point_);
      return;
    }
    const Choice& choice = choices_[remaining - 1];
    const Interval range = leftover(cell_[choice.type], choice.later, left_[choice.domain]);
    const auto take = [&](std::uint64_t count) {
      point_[choice.type] = count;
      left_[choice.domain] -= count;
      choose(remaining - 1);
      left_[choice.domain] += count;
    };
    take(range.low);
    const std::uint64_t width = range.high - range.low;
    for (std::uint64_t stride = std::bit_floor(width); stride > 0; stride /= 2) {
      for (std::uint64_t offset = stride; offset <= width; offset += 2 * stride) {
        take(range.low + offset);
      }
    }
  }

  const Box& cell_;
  const std::function<void(const Point&)>& visit_;
  Point point_;
  Sizes left_;
  std::vector<Choice> choices_;
};

/// An upper bound on the points of a narrowed cell: the widest type of a group takes what is left.
Integer most_splits(const Box& cell, const std::vector<TypeGroup>& groups) {
  Integer points = 1;
  for (const TypeGroup& group : groups) {
    std::uint64_t widest = 1;
    for (const AxisId type : group.types) {
      const std::uint64_t width = cell[type].high - cell[type].low + 1;
      points = points * Integer(std::min(width, widest));
      widest = std::max(width, widest);
    }
  }
  return points;
}

Integer multinomial(const Point& point, const std::vector<TypeGroup>& groups, Budget& budget) {
  Integer ways = 1;
  for (const TypeGroup& group : groups) {
    std::uint64_t placed = 0;
    for (const AxisId type : group.types) {
      const std::uint64_t fewer = std::min(placed, point[type]);
      placed += point[type];
      budget.spend(fewer);
      budget.spend(fewer * fewer / 64);
      for (std::uint64_t taken = 0; taken < fewer; ++taken) {
        ways = cln::exquo(ways * Integer(placed - taken), Integer(taken + 1));
      }
    }
  }
  return ways;
}

Real weight_at(const CountWeight& weight, const Point& point) {
  Real value = evaluate(weight.factor, point);
  for (const auto& [axis, base] : weight.bases) {
    value = value * exp(Real(Integer(point[axis])) * log(evaluate(base, point)));
  }
  return value;
}

}  // namespace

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

void for_each_split(const Box& cell, const std::vector<TypeGroup>& groups, const Sizes& sizes,
                    const std::function<void(const Point&)>& visit) {
  Splits(cell, groups, sizes, visit).run();
}

bool is_positive(const CountSum& sum, const Sizes& sizes) {
  return std::ranges::any_of(sum.summands, [&](const Summand& summand) {
    return narrowed(summand.cell, sum.groups, sizes).has_value();
  });
}

std::optional<Real> exact_sum(const CountSum& sum, const Sizes& sizes, std::uint64_t most_points,
                              Budget& budget) {
  std::vector<std::pair<Box, const CountWeight*>> cells;
  Integer points = 0;
  for (const Summand& summand : sum.summands) {
    if (std::optional<Box> cell = narrowed(summand.cell, sum.groups, sizes)) {
      points = points + most_splits(*cell, sum.groups) - 1;
      cells.emplace_back(std::move(*cell), &summand.weight);
    }
  }
  if (points > Integer(most_points)) {
    return std::nullopt;
  }
  std::vector<Real> terms;
  for (const auto& entry : cells) {
    const CountWeight& weight = *entry.second;
    for_each_split(entry.first, sum.groups, sizes, [&](const Point& point) {
      budget.spend(100 * weight.factor.length());
      terms.push_back(Real(multinomial(point, sum.groups, budget)) * weight_at(weight, point));
    });
  }
  return aggcheck::sum(terms);
}

}  // namespace aggcheck
