// The rules that settle a claim by computing g.
#include <fmt/format.h>

#include "proofs/format/rejection.hpp"
#include "proofs/kernel/constancy.hpp"
#include "proofs/kernel/rules.hpp"
#include "proofs/kernel/summation.hpp"
#include "proofs/kernel/wording.hpp"

namespace aggcheck::proofs {
namespace {

constexpr std::uint64_t max_closed_size = 10'000;

/// The value of g in a world that the claim speaks of.
Real checked_value(const World& world, Function g, const Weighing& weighing, Numbers& numbers) {
  require_world(world.counts, weighing);
  Real value = value_at(g, world.counts);
  if (to_string(value) != world.g && is_zero(value - numbers.value(world.g)) != Answer::yes) {
    throw Rejection(fmt::format("g = {} at {}", to_string(value), to_string(world.counts)),
                    world.g);
  }
  return value;
}

/// The held propositions and the size of each group: all that g may depend on.
Point sizes_at(const Point& counts, const Axes& axes) {
  Point sizes(axes.size());
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].domain || axes[axis].role == Role::held) {
      sizes[axes[axis].group] += counts[axis];
    }
  }
  return sizes;
}

}  // namespace

std::shared_ptr<const Problem> closed_problem(const Step& step, const Goal& goal, Budget& budget) {
  if (step.closed.empty()) {
    return goal.problem;
  }
  Problem problem = *goal.problem;
  problem.observed.clear();
  for (const auto& [domain, size] : step.closed) {
    const std::vector<Population>& populations = problem.vocabulary.populations;
    if (domain >= populations.size() || populations[domain].extent != Population::Extent::open ||
        size < least_size(populations[domain]) ||
        size > least_size(populations[domain]) + max_closed_size) {
      throw Rejection("an open population, with a small size that it can have",
                      fmt::format("size {} for domain {}", size, domain));
    }
    budget.spend(size * (size - least_size(populations[domain])));
    problem = close_population(std::move(problem), domain, size);
  }
  return std::make_shared<const Problem>(std::move(problem));
}

void require_world(const Point& counts, const Weighing& weighing) {
  const Axes& axes = weighing.space->axes;
  const Cell whole = parent_counts(axes);
  bool fits = counts.size() == axes.size();
  for (AxisId axis = 0; fits && axis < axes.size(); ++axis) {
    fits = counts[axis] <= whole[axis].high && (axes[axis].domain || counts[axis] <= 1);
  }
  if (!fits) {
    throw Rejection(fmt::format("{} in {}, with 0 or 1 for a proposition",
                                counted(axes.size(), "value"), to_string(whole)),
                    to_string(counts));
  }
  if (weighing.given.form_at(counts).empty()) {
    throw Rejection("a world that satisfies the given formulas and has no empty population",
                    to_string(counts));
  }
}

Goals check_cells(const Step& step, const Goal& goal, Context& context) {
  const Weighing& weighing = context.weighing_of(goal.problem);
  require_product_form(step, weighing, context.numbers);
  const Function g = summed_out(weighing);
  const Cell whole = parent_counts(weighing.space->axes);
  const Function misplaced = weighing.given * (support(g) - weighing.required);
  if (const auto cell = unsettled_cell(misplaced, whole, [](auto&, auto&) { return false; })) {
    const bool zero = g.form_at(corner(*cell)).empty();
    throw Rejection(fmt::format("g {} 0 on {}", zero ? ">" : "=", to_string(*cell)),
                    zero ? "zero" : "a positive value");
  }
  require_constant(weighing.given * g, whole, "g");
  return {};
}

Goals check_witness(const Step& step, const Goal& goal, Context& context) {
  const Weighing& weighing = context.weighing_of(closed_problem(step, goal, context.budget));
  require_product_form(step, weighing, context.numbers);
  if (step.worlds.empty() || step.worlds.size() > 2) {
    throw Rejection("one world or two", counted(step.worlds.size(), "world"));
  }
  const Function g = summed_out(weighing);
  const Point& first = step.worlds.front().counts;
  const Point& last = step.worlds.back().counts;
  const Real value = checked_value(step.worlds.front(), g, weighing, context.numbers);
  const bool allowed = !weighing.required.form_at(first).empty();
  if (step.worlds.size() == 1) {
    if (g.form_at(first).empty() != allowed) {
      throw Rejection(fmt::format("g {} 0 at {}", allowed ? "=" : ">", to_string(first)),
                      to_string(value));
    }
    return {};
  }
  const Real other = checked_value(step.worlds.back(), g, weighing, context.numbers);
  const Axes& axes = weighing.space->axes;
  const std::string both = to_string(first) + " and " + to_string(last);
  if (!allowed || weighing.required.form_at(last).empty()) {
    throw Rejection("two worlds that satisfy the required formulas", both);
  }
  if (sizes_at(first, axes) != sizes_at(last, axes)) {
    throw Rejection("two worlds with the same sizes and held atoms", both);
  }
  if (is_zero(value - other) != Answer::no) {
    throw Rejection("values of g that are proved to differ",
                    to_string(value) + " and " + to_string(other));
  }
  return {};
}

}  // namespace aggcheck::proofs
