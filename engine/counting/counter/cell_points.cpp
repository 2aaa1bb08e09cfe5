// The points of a cell that have given sizes, and the exact sum over them.
#include <cln/integer.h>

#include <algorithm>

#include "engine/counting/counter/cell_sum.hpp"
#include "engine/counting/counter/line_sum.hpp"

namespace aggcheck {
namespace {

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
    coarse_to_fine(range.high - range.low, [&](std::uint64_t offset) { take(range.low + offset); });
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

void for_each_split(const Box& cell, const std::vector<TypeGroup>& groups, const Sizes& sizes,
                    const std::function<void(const Point&)>& visit) {
  Splits(cell, groups, sizes, visit).run();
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
