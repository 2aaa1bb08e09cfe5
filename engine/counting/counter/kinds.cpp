#include "engine/counting/counter/kinds.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/signs.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {
namespace {

using KindList = std::vector<std::size_t>;

/// Exact tests on the entries of the table. Balls never show that two of them are equal.
class KindTests {
 public:
  KindTests(const KindModel& model, Budget& budget) : model_(model), budget_(budget) {}

  /// Whether it is proved that the rows `s` and `t` are in proportion on the columns `u` and `v`.
  bool in_proportion(std::size_t s, std::size_t t, std::size_t u, std::size_t v) {
    budget_.spend();
    const auto sorted = [](std::uint32_t one, std::uint32_t other) {
      return std::array{std::min(one, other), std::max(one, other)};
    };
    const auto left = sorted(model_.between[s][u], model_.between[t][v]);
    const auto right = sorted(model_.between[s][v], model_.between[t][u]);
    if (left == right) {
      return true;
    }
    const auto [entry, is_new] = known_.try_emplace({left, right}, false);
    if (is_new) {
      budget_.spend(50);
      const Quantity first = model_.values[left[0]] * model_.values[left[1]];
      const Quantity second = model_.values[right[0]] * model_.values[right[1]];
      const auto are_same = [&] {
        return is_zero(*first.exact() - *second.exact()) == Answer::yes;
      };
      entry->second = first.exact() && second.exact() && numbers::attempt(false, are_same);
    }
    return entry->second;
  }

  /// Whether an entry is proved not to be zero, whatever the parameters.
  bool can_divide(std::size_t s, std::size_t t) {
    const auto [entry, is_new] = divisors_.try_emplace(model_.between[s][t], false);
    if (is_new) {
      const Quantity& value = model_.factor(s, t);
      entry->second = value.exact() ? !numbers::possible_signs(*value.exact()).zero
                                    : value.ball().sign().has_value();
    }
    return entry->second;
  }

 private:
  using Product = std::array<std::uint32_t, 2>;

  const KindModel& model_;
  Budget& budget_;
  std::map<std::pair<Product, Product>, bool> known_;
  std::map<std::uint32_t, bool> divisors_;
};

struct SortKinds {
  std::uint64_t size = 0;
  std::set<std::size_t> kinds;
};

std::map<DomainId, SortKinds> kinds_by_sort(const KindModel& model) {
  std::map<DomainId, SortKinds> sorts;
  for (const KindGroup& group : model.groups) {
    sorts[group.sort].size += group.size;
    for (const auto& [kind, weight] : group.weights) {
      sorts[group.sort].kinds.insert(kind);
    }
  }
  return sorts;
}

/// The factor by which the weight of a world grows when an individual of the sort `own` changes
/// from the kind `kept` to `other`, if that is the same in all worlds.
std::optional<Quantity> gain_of(const KindModel& model, const std::map<DomainId, SortKinds>& sorts,
                                DomainId own, std::size_t kept, std::size_t other,
                                KindTests& tests) {
  std::vector<std::pair<std::size_t, std::uint64_t>> pivots;
  for (const auto& entry : sorts) {
    const std::set<std::size_t>& kinds = entry.second.kinds;
    const auto agrees = [&](std::size_t kind) {
      return model.between[kept][kind] == model.between[other][kind];
    };
    if (std::ranges::all_of(kinds, agrees)) {
      continue;
    }
    const auto pivot =
        std::ranges::find_if(kinds, [&](std::size_t kind) { return tests.can_divide(kept, kind); });
    const auto follows = [&](std::size_t kind) {
      return tests.in_proportion(kept, other, *pivot, kind);
    };
    if (pivot == kinds.end() || !std::ranges::all_of(kinds, follows)) {
      return std::nullopt;
    }
    pivots.emplace_back(*pivot, entry.second.size - (entry.first == own ? 1 : 0));
  }
  Quantity gain(Real(1), model.precision);
  for (const auto& [pivot, partners] : pivots) {
    gain *= to_power(model.factor(other, pivot) / model.factor(kept, pivot), Integer(partners));
  }
  return gain;
}

void move_weight(KindGroup& group, std::size_t from, std::size_t to, const Quantity& gain) {
  const auto moved = group.weights.extract(from);
  if (!moved.empty()) {
    const Quantity weight = moved.mapped() * gain;
    if (const auto [entry, is_new] = group.weights.try_emplace(to, weight); !is_new) {
      entry->second += weight;
    }
  }
}

/// The number of ways to share `size` individuals among so many kinds.
double shares(double size, std::size_t kinds) {
  double ways = 1;
  for (std::size_t more = 1; more < kinds; ++more) {
    ways *= (size + static_cast<double>(more)) / static_cast<double>(more);
  }
  return ways;
}

/// Kinds among which the table is a product of a number for each. The first one's own entry can be
/// divided by.
KindList largest_pool(const KindList& kinds, KindTests& tests) {
  KindList largest;
  for (const std::size_t first : kinds) {
    if (!tests.can_divide(first, first)) {
      continue;
    }
    KindList pool{first};
    for (const std::size_t kind : kinds) {
      const auto fits = [&](std::size_t other) {
        return tests.in_proportion(first, kind, first, other);
      };
      if (kind != first && fits(kind) && std::ranges::all_of(pool, fits)) {
        pool.push_back(kind);
      }
    }
    largest = pool.size() > largest.size() ? pool : largest;
  }
  return largest;
}

/// The tabulated groups: how many rows of counts they have, and how many products make the rows.
std::pair<double, double> table_size(const KindModel& model, std::size_t last) {
  struct Reached {
    double size = 0;
    double rows = 1;
    std::set<std::size_t> kinds;
  };
  std::map<DomainId, Reached> sorts;
  double rows = 1;
  double products = 0;
  for (std::size_t position = 0; position < model.groups.size(); ++position) {
    const KindGroup& group = model.groups[position];
    if (position == last || group.weights.size() < 2) {
      continue;
    }
    Reached& reached = sorts[group.sort];
    const double own = shares(static_cast<double>(group.size), group.weights.size());
    products += rows * own;
    reached.size += static_cast<double>(group.size);
    for (const auto& [kind, weight] : group.weights) {
      reached.kinds.insert(kind);
    }
    rows /= reached.rows;
    reached.rows = std::min(reached.rows * own, shares(reached.size, reached.kinds.size()));
    rows *= reached.rows;
  }
  return {rows, products};
}

/// Exact sums are long unless their terms are few, or plain products.
bool can_be_exact(const KindModel& model, double terms) {
  constexpr double most_terms = 40;
  constexpr double most_plain_terms = 250;
  const auto is_plain = [](const Quantity& value) {
    return value.exact() && value.exact()->summands().size() <= 1;
  };
  return model.precision == symbolic_precision || terms <= most_terms ||
         (terms <= most_plain_terms && std::ranges::all_of(model.values, is_plain));
}

/// Whether the terms along a line are sure to have one sign.
bool has_one_sign(const KindModel& model, const KindGroup& group, std::size_t first,
                  std::size_t second) {
  const auto is_positive = [&](std::size_t kind) {
    return model.factor(first, kind).ball().sign() == 1 &&
           model.factor(second, kind).ball().sign() == 1;
  };
  return is_positive(first) && is_positive(second) &&
         group.weights.at(first).ball().sign() == group.weights.at(second).ball().sign();
}

// A step is worth about eight terms of a line, each of which takes a few multiplications.
KindPlan plan_ending_in(const KindModel& model, std::size_t last, KindTests& tests) {
  constexpr double most_rows = 1e6;
  constexpr double least_size_to_skip = 1000;
  const KindGroup& group = model.groups[last];
  KindPlan plan{.last = last};
  for (const auto& [kind, weight] : group.weights) {
    plan.order.push_back(kind);
  }
  // A kind that excludes itself has at most one individual.
  const auto repeatable =
      std::stable_partition(plan.order.begin(), plan.order.end(),
                            [&](std::size_t kind) { return vanishes(model.factor(kind, kind)); });
  const auto singles =
      std::min(static_cast<std::size_t>(repeatable - plan.order.begin()), plan.order.size() - 1);
  if (const KindList pool = largest_pool(plan.order, tests); pool.size() > 1) {
    std::erase_if(plan.order, [&](std::size_t kind) { return std::ranges::count(pool, kind) > 0; });
    plan.order.insert(plan.order.end(), pool.begin(), pool.end());
    plan.final_kinds = pool.size();
  }
  const std::size_t earlier = plan.order.size() - plan.final_kinds;
  const std::size_t running = earlier - std::min(earlier, singles);
  const auto size = static_cast<double>(group.size);
  const auto [rows, products] = table_size(model, last);
  const double starts = rows * std::min(std::pow(2.0, static_cast<double>(earlier - running)),
                                        shares(size, earlier - running + 1));
  plan.terms = starts * shares(size, running + 1);
  plan.is_exact = can_be_exact(model, plan.terms + products);
  plan.is_line = !plan.is_exact && plan.final_kinds == 1 && running > 0;
  const double per_term = 2 + static_cast<double>(plan.final_kinds);
  plan.steps = plan.terms * (plan.is_exact ? 100 * per_term : per_term);
  if (plan.is_line) {
    plan.final_kinds = 2;
    const double lines = starts * shares(size, running);
    plan.skips = size > least_size_to_skip &&
                 has_one_sign(model, group, plan.order[earlier - 1], plan.order[earlier]);
    const double heavy_lines = std::min(lines, 20 * std::sqrt(lines));
    plan.steps =
        plan.skips ? 50 * lines + 24 * std::sqrt(size) * heavy_lines : 2 * lines + plan.terms / 8;
  }
  plan.steps += products / 4 + 4 * rows * static_cast<double>(plan.order.size());
  const double words = static_cast<double>(model.precision) / 128;
  plan.steps *= std::max(1.0, words / 2) * std::max(1.0, std::sqrt(words / 16));
  if (rows > most_rows || !std::isfinite(plan.steps)) {
    plan.steps = HUGE_VAL;
  }
  return plan;
}

KindPlan cheapest_plan(const KindModel& model, KindTests& tests) {
  std::map<DomainId, std::pair<double, std::size_t>> widest;
  for (std::size_t position = 0; position < model.groups.size(); ++position) {
    const KindGroup& group = model.groups[position];
    const double ways = shares(static_cast<double>(group.size), group.weights.size());
    widest[group.sort] = std::max(widest[group.sort], {ways, position});
  }
  std::optional<KindPlan> cheapest;
  for (const auto& [sort, group] : widest) {
    KindPlan plan = plan_ending_in(model, group.second, tests);
    if (!cheapest || plan.steps < cheapest->steps) {
      cheapest = std::move(plan);
    }
  }
  return cheapest.value();
}

}  // namespace

KindModel with_merged_kinds(KindModel model, Budget& budget) {
  KindTests tests(model, budget);
  // Weights may cancel as kinds merge, and then the rows have fewer columns to differ in.
  for (bool has_merged = true; has_merged;) {
    has_merged = false;
    for (KindGroup& group : model.groups) {
      std::erase_if(group.weights, [](const auto& entry) { return vanishes(entry.second); });
    }
    const std::map<DomainId, SortKinds> sorts = kinds_by_sort(model);
    for (const auto& [sort, own] : sorts) {
      KindList kept;
      for (const std::size_t kind : own.kinds) {
        std::optional<Quantity> gain;
        std::size_t target = 0;
        for (std::size_t next = 0; next < kept.size() && !gain; ++next) {
          target = kept[next];
          gain = gain_of(model, sorts, sort, target, kind, tests);
        }
        if (!gain) {
          kept.push_back(kind);
          continue;
        }
        has_merged = true;
        for (KindGroup& group : model.groups) {
          budget.spend(20);
          move_weight(group, kind, target, *gain);
        }
      }
    }
  }
  return model;
}

KindPlan plan_for(const KindModel& model, Budget& budget) {
  KindTests tests(model, budget);
  return cheapest_plan(model, tests);
}

std::uint64_t largest_size_within(KindModel model, double steps, Budget& budget) {
  const std::vector<KindGroup> groups = model.groups;
  KindTests tests(model, budget);
  std::uint64_t low = 0;
  std::uint64_t high = std::ranges::max(groups, {}, &KindGroup::size).size;
  while (low + 1 < high) {
    const std::uint64_t middle = low + (high - low) / 2;
    for (std::size_t position = 0; position < groups.size(); ++position) {
      model.groups[position].size = std::min(groups[position].size, middle);
    }
    (cheapest_plan(model, tests).steps <= steps ? low : high) = middle;
  }
  return low;
}

}  // namespace aggcheck
