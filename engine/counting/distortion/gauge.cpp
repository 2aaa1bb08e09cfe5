#include "engine/counting/distortion/gauge.hpp"

#include <algorithm>

#include "engine/algebra/affordable.hpp"
#include "engine/verdicts/deciding/attempt.hpp"
#include "formulas/numbers/allowance.hpp"

namespace aggcheck::distortion {
namespace {

constexpr std::uint64_t steps_per_factor = 3000;
constexpr std::uint64_t most_grounded_members = 6;
/// Below this, no child of a long model is likely to be worth a second plan.
constexpr double sum_of_roundings = 5e-4;
constexpr double negligible_share = 1e-30;

}  // namespace

bool is_long(const Problem& problem) {
  constexpr std::size_t most_factors = 600;
  return problem.factors.size() > most_factors && !is_narrow(problem);
}

Problem with_parameters(Problem problem, const Valuation& parameters) {
  for (Factor& factor : problem.factors) {
    if (factor.weight && factor.weight->has_parameters()) {
      factor.weight = substitute(*factor.weight, parameters);
    }
  }
  return problem;
}

Gauge::Gauge(Source source, bool changes, Sizes probe, Effort effort, Budget& budget)
    : source_(std::move(source)),
      changes_(changes),
      probe_(std::move(probe)),
      effort_(effort),
      budget_(budget) {}

template <class Work>
void Gauge::try_method(Work work) {
  const std::uint64_t factors = problem_ ? problem_->factors.size() : 0;
  const auto run = [&](Budget& share) {
    const numbers::Allowance charged(share);
    work(share);
    return true;
  };
  static_cast<void>(
      if_affordable(budget_, effort_.steps_per_method + steps_per_factor * factors, run));
}

void Gauge::prepare(const Sizes& sizes) {
  if (problem_ && (!changes_ || sizes == probe_)) {
    return;
  }
  probe_ = changes_ ? sizes : probe_;
  problem_.reset();
  plans_.clear();
  try_method([&](Budget& share) {
    share.spend(steps_per_factor);
    problem_ = source_(probe_);
  });
}

Bounds Gauge::planned(Children children, const Sizes& sizes, const std::vector<std::uint64_t>& cuts,
                      const Enough& enough) {
  const auto [entry, is_new] = plans_.try_emplace(children);
  PlanPointer& plan = entry->second;
  const auto make_plan = [&](std::uint64_t steps_per_piece) {
    try_method([&](Budget& share) {
      plan = Planner(children, probe_, steps_per_piece, share).plan(problem_.value());
    });
  };
  if (is_new) {
    make_plan(effort_.steps_per_piece);
  }
  // A few hard pieces can use up all the steps. If they are given up early, a rough plan remains.
  if (is_new && !plan && children == Children::apart) {
    make_plan(effort_.steps_per_piece / 16);
  }
  Bounds bounds;
  // If the search is too dear, the bounds without it still stand.
  for (const std::uint64_t own_cuts : cuts) {
    if (plan && !is_tight(bounds) && !enough(bounds)) {
      try_method(
          [&](Budget& share) { bounds = narrower(bounds, plan->bounds(sizes, own_cuts, share)); });
    }
  }
  return bounds;
}

/// With a name for each individual, any formula has a unary form. If they are too many, it may be
/// enough to name those of the smaller populations.
Bounds Gauge::grounded(const Sizes& sizes) {
  Problem closed = problem_.value();
  std::set<DomainId> domains = populations_in_use(closed);
  std::uint64_t members = 0;
  for (const DomainId domain : domains) {
    members += sizes[domain];
  }
  if (members > most_grounded_members) {
    const DomainId largest =
        std::ranges::max(domains, {}, [&](DomainId domain) { return sizes[domain]; });
    members -= sizes[largest];
    domains.erase(largest);
  }
  Bounds bounds;
  if (domains.empty() || members > most_grounded_members) {
    return bounds;
  }
  try_method([&](Budget& share) {
    for (const DomainId domain : domains) {
      closed = close_population(std::move(closed), domain, sizes[domain]);
    }
    Budget piece = share.share(effort_.steps_per_piece);
    bounds = by_pipeline(closed, piece)->bounds(sizes, effort_.cuts, piece);
  });
  return bounds;
}

std::vector<Share> Gauge::shares(const Sizes& sizes) {
  std::vector<Share> found;
  if (const auto plan = plans_.find(Children::apart); plan != plans_.end() && plan->second) {
    try_method([&](Budget& share) { found = plan->second->shares(sizes, share); });
  }
  std::ranges::stable_sort(found, std::greater<>(),
                           [](const Share& share) { return guess(share.upper); });
  return found;
}

Extended Gauge::quick_bound(const Sizes& sizes, std::uint64_t cuts) {
  prepare(sizes);
  return problem_ ? planned(Children::apart, sizes, {cuts}, never_enough).upper : std::nullopt;
}

Bounds Gauge::bounds(const Sizes& sizes, const Enough& enough) {
  prepare(sizes);
  if (!problem_) {
    return {};
  }
  const Problem& problem = *problem_;
  std::optional<bool> inhabited = true;
  if (has_given(problem)) {
    inhabited.reset();
    try_method([&](Budget& share) { inhabited = has_world(problem, sizes, counter_, share); });
  }
  if (inhabited == false) {
    return exactly(Ball());
  }
  const Enough done = [&](const Bounds& found) { return is_tight(found) || enough(found); };
  Bounds bounds;
  const auto by_plan = [&](Children children) {
    if (!done(bounds)) {
      const Bounds found = planned(children, sizes, {0, effort_.cuts / 16, effort_.cuts}, enough);
      bounds = narrower(bounds, inhabited ? found : Bounds{.upper = found.upper});
    }
  };
  by_plan(Children::apart);
  const bool has_several = claims_of(problem).summed.size() > 1;
  if (has_several && !is_long(problem)) {
    by_plan(Children::together);
  } else if (has_several && guess(bounds.upper) > sum_of_roundings) {
    by_plan(Children::roughly);
  }
  if (!done(bounds)) {
    const std::vector<Share> hints = shares(sizes);
    try_method(
        [&](Budget& share) { contrast(problem, sizes, hints, done, bounds, counter_, share); });
  }
  if (has_several && is_long(problem) && effort_.is_full) {
    by_plan(Children::together);
  }
  return done(bounds) ? bounds : narrower(bounds, grounded(sizes));
}

std::optional<Culprit> Gauge::culprit(const Sizes& sizes) {
  static_cast<void>(quick_bound(sizes, 0));
  // The cases of an index are shares of the same formulas.
  std::vector<Share> groups;
  std::map<std::vector<std::string>, std::size_t> positions;
  for (Share& share : shares(sizes)) {
    const auto [entry, is_new] = positions.try_emplace(share.summed, groups.size());
    if (is_new) {
      groups.push_back(std::move(share));
    } else {
      Extended& total = groups[entry->second].upper;
      total = added({.upper = total}, {.upper = share.upper}).upper;
    }
  }
  const auto amount = [](const Share& share) { return guess(share.upper); };
  const auto at_fault = static_cast<std::size_t>(std::ranges::count_if(
      groups, [&](const Share& share) { return amount(share) > negligible_share; }));
  if (at_fault == 0) {
    return std::nullopt;
  }
  return Culprit{.share = *std::ranges::max_element(groups, {}, amount),
                 .sizes = sizes,
                 .others = groups.size() - 1,
                 .others_at_fault = at_fault - 1};
}

}  // namespace aggcheck::distortion
