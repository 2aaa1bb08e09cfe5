#include "engine/counting/distortion/harm.hpp"

#include <algorithm>

#include "engine/counting/distortion/shifts.hpp"
#include "engine/counting/marginals/sized_marginal.hpp"
#include "formulas/questions/one_parent.hpp"
#include "formulas/questions/size_weights.hpp"

namespace aggcheck::distortion {
namespace {

/// Enough that the least size has a turn after all plans have failed.
constexpr std::uint64_t steps_for_table = 2'000'000;
constexpr std::uint64_t steps_for_uniform_rows = 800'000;
constexpr std::uint64_t table_steps_per_factor = 4000;
constexpr std::uint64_t steps_for_marginals = 400'000;

/// 1, 10, 100 and 1000 of each population, as far as that makes a difference.
std::vector<Sizes> sizes_to_show(const Problem& problem) {
  const Box possible = possible_sizes(problem.vocabulary);
  std::vector<Sizes> all;
  for (const std::uint64_t size : {1U, 10U, 100U, 1000U}) {
    Sizes sizes;
    for (const Interval& side : possible) {
      sizes.push_back(std::clamp(size, side.low, side.high));
    }
    if (all.empty() || all.back() != sizes) {
      all.push_back(std::move(sizes));
    }
  }
  return all;
}

void add_rows(const Findings& findings, const std::vector<Sizes>& all, Harm& harm, Budget& budget) {
  const PosedQuestion& posed = findings.posed;
  const Valuation& parameters = findings.counterexample.value().parameters;
  Gauge gauge(
      [&](const Sizes& sizes) { return with_parameters(model_for(posed, sizes), parameters); },
      has_size_weights(posed.models), all[std::min<std::size_t>(1, all.size() - 1)], light_effort,
      budget);
  const auto spared = [&](const Sizes& sizes) {
    return is_spared(findings.verdict, sizes, posed.problem.vocabulary);
  };
  // The rows are shortest at the least size that has a fault.
  const auto first = std::ranges::find_if_not(all, spared);
  harm.culprit = gauge.culprit(first == all.end() ? all.back() : *first);
  for (const Sizes& sizes : all) {
    const Bounds bounds = spared(sizes) ? exactly(Ball()) : gauge.bounds(sizes, never_enough);
    if (bounds.upper || !bounds.lower || bounds.lower->sign()) {
      harm.rows.push_back({sizes, bounds});
    }
  }
}

void add_uniform_rows(Problem addition, const Valuation& parameters, Harm& harm, Budget& budget) {
  addition = with_parameters(std::move(addition), parameters);
  const auto parent = std::ranges::find_if(addition.observed, [&](PredicateId id) {
    return addition.vocabulary.relations[id].role != Role::summed;
  });
  harm.population = addition.vocabulary.relations[*parent].domains.at(0);
  const PlanPointer plan = by_pipeline(addition, budget);
  Counter counter;
  for (const Sizes& sizes : sizes_to_show(addition)) {
    const Bounds bounds = plan->bounds(sizes, full_effort.cuts, budget);
    if (!is_tight(bounds)) {
      return;
    }
    harm.uniform.push_back(
        {sizes, bounds, first_marginal(addition, *parent, sizes, counter, budget)});
  }
}

}  // namespace

Box possible_sizes(const Vocabulary& vocabulary) {
  Box box;
  for (const Population& population : vocabulary.populations) {
    const std::uint64_t named = population.named.size();
    const bool is_open = population.extent == Population::Extent::open;
    box.push_back(is_open ? Interval{std::max<std::uint64_t>(named, 1)} : Interval{named, named});
  }
  return box;
}

bool is_spared(const Verdict& verdict, const Sizes& sizes, const Vocabulary& vocabulary) {
  std::uint64_t individuals = 0;
  for (const DomainId domain : open_populations(vocabulary)) {
    individuals += sizes[domain];
  }
  const Outcome& outcome = verdict.outcome;
  if (outcome.holds == Answer::no) {
    return outcome.smallest && individuals < counterexample_size(outcome.proof.value());
  }
  return outcome.holds == Answer::yes;
}

Harm harm_of(const Findings& findings, const Budget& budget) {
  const PosedQuestion& posed = findings.posed;
  const Valuation& parameters = findings.counterexample.value().parameters;
  const std::vector<Sizes> all = sizes_to_show(posed.problem);
  Harm harm;
  hint(budget, steps_for_table + table_steps_per_factor * posed.problem.factors.size(),
       [&](Budget& own) { add_rows(findings, all, harm, own); });
  if (findings.verdict.aggregator && !has_size_weights(posed.models)) {
    hint(budget, steps_for_uniform_rows, [&](Budget& own) {
      add_uniform_rows(one_parent_problem(posed).value(), parameters, harm, own);
    });
  }
  // Ten of each say more than one, but may be too many to count.
  for (std::size_t row = std::min<std::size_t>(2, all.size());
       row-- > 0 && has_base(posed) && harm.shifts.empty();) {
    harm.sizes_of_shifts = all[row];
    hint(budget, steps_for_marginals,
         [&](Budget& own) { add_shifts(posed, all[row], parameters, harm.shifts, own); });
  }
  return harm;
}

}  // namespace aggcheck::distortion
