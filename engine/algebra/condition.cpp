#include "engine/algebra/condition.hpp"

#include <algorithm>

namespace aggcheck {
namespace {

using Label = Diagram::Label;
using Link = Diagram::Link;

constexpr Link no{.index = 0};
constexpr Link yes{.index = 1};

}  // namespace

Condition negation(const Condition& condition, Budget& budget) {
  return agreement(condition, never(), budget);
}

Condition both(const Condition& left, const Condition& right, Budget& budget) {
  if (left.root() == no || right.root() == yes) {
    return left;
  }
  if (left.root() == yes || right.root() == no) {
    return right;
  }
  return overlay(left, right, std::bit_and<>(), budget);
}

Condition either(const Condition& left, const Condition& right, Budget& budget) {
  if (left.root() == yes || right.root() == no) {
    return left;
  }
  if (left.root() == no || right.root() == yes) {
    return right;
  }
  return overlay(left, right, std::bit_or<>(), budget);
}

Condition agreement(const Condition& left, const Condition& right, Budget& budget) {
  const auto same = [](Label first, Label second) { return first == second ? 1U : 0U; };
  if (left.constant() && right.constant()) {
    return Condition(same(*left.constant(), *right.constant()));
  }
  return overlay(left, right, same, budget);
}

Condition all_of(std::vector<Condition> conditions, Budget& budget) {
  const auto join = [&](const Condition& left, const Condition& right) {
    return both(left, right, budget);
  };
  return fold_balanced(std::move(conditions), always(), join);
}

Condition any_of(std::vector<Condition> conditions, Budget& budget) {
  const auto join = [&](const Condition& left, const Condition& right) {
    return either(left, right, budget);
  };
  return fold_balanced(std::move(conditions), never(), join);
}

Condition sum_at_least(const std::vector<AxisId>& axes, std::uint64_t bound, Budget& budget) {
  Diagram::Builder builder;
  std::map<std::pair<std::size_t, std::uint64_t>, Link> done;
  const std::function<Link(std::size_t, std::uint64_t)> reach = [&](std::size_t from,
                                                                    std::uint64_t missing) {
    if (missing == 0 || from == axes.size()) {
      return missing == 0 ? yes : no;
    }
    const auto known = done.find({from, missing});
    if (known != done.end()) {
      return known->second;
    }
    // On the last axis all values below the bound fail alike, however many they are.
    const std::uint64_t cases = from + 1 == axes.size() ? 1 : missing;
    budget.spend(8 + 4 * cases);
    std::vector<Diagram::Branch> branches;
    for (std::uint64_t value = 0; value < cases; ++value) {
      branches.push_back({value, reach(from + 1, missing - value)});
    }
    branches.push_back({missing, yes});
    return done[{from, missing}] = builder.split(axes[from], std::move(branches));
  };
  const Link root = reach(0, bound);
  return std::move(builder).finish(root);
}

Condition inside(const Box& box) {
  Diagram::Builder builder;
  Link rest = yes;
  for (auto axis = static_cast<AxisId>(box.size()); axis-- > 0;) {
    std::vector<Diagram::Branch> branches;
    if (box[axis].low > 0) {
      branches.push_back({0, no});
    }
    branches.push_back({box[axis].low, rest});
    if (box[axis].bounded()) {
      branches.push_back({box[axis].high + 1, no});
    }
    rest = builder.split(axis, std::move(branches));
  }
  return std::move(builder).finish(rest);
}

std::optional<Point> least_point(const Condition& condition, const Axes& axes) {
  // For each split, the fewest individuals on a path from it into the set, and that path's branch.
  std::vector<std::uint64_t> fewest;
  std::vector<Diagram::Branch> best;
  const auto fewest_from = [&](Link link) {
    if (link.leaf) {
      return link == yes ? 0 : unbounded;
    }
    return fewest[link.index];
  };
  for (const Diagram::Split& split : condition.splits()) {
    fewest.push_back(unbounded);
    best.emplace_back();
    const bool counts = axes[split.axis].domain.has_value();
    for (const Diagram::Branch& branch : split.branches) {
      const std::uint64_t below = fewest_from(branch.target);
      const std::uint64_t here = counts ? branch.start : 0;
      if (below != unbounded && below + here < fewest.back()) {
        fewest.back() = below + here;
        best.back() = branch;
      }
    }
  }
  if (fewest_from(condition.root()) == unbounded) {
    return std::nullopt;
  }
  Point point(axes.size());
  for (Link link = condition.root(); !link.leaf; link = best[link.index].target) {
    point[condition.splits()[link.index].axis] = best[link.index].start;
  }
  return point;
}

}  // namespace aggcheck
