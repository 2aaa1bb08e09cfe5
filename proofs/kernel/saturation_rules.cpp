// The rules about the aggregator of one unary parent.
#include <fmt/format.h>

#include <algorithm>

#include "formulas/numbers/size_symbols.hpp"
#include "proofs/format/rejection.hpp"
#include "proofs/kernel/constancy.hpp"
#include "proofs/kernel/rules.hpp"
#include "proofs/kernel/tied_sizes.hpp"
#include "proofs/kernel/wording.hpp"

namespace aggcheck::proofs {
namespace {

/// The axes of a `one_parent_problem` are the child, n0 and n1.
constexpr AxisId child = 0;
constexpr AxisId n0 = 1;
constexpr AxisId n1 = 2;

struct Aggregator {
  /// The set on which both values of the child are possible, and log(U_1 / U_0) there.
  Function uncertain;
  Function log_odds;
  /// -1 where the child is surely false and -2 where it is surely true.
  Function certain;
};

Aggregator aggregator_of(const Goal& goal, Context& context) {
  const Weighing& weighing = context.weighing_of(goal.problem);
  const Axes& axes = weighing.space->axes;
  if (axes.size() != 3 || axes[n1].parent != n1 || axes[n1].group != n0) {
    throw Rejection("the axes of one child and one parent",
                    fmt::format("[{}]", fmt::join(weighing.axis_names, "; ")));
  }
  const Function off = weighing.given* restrict(weighing.possible, child, 0);
  const Function on = weighing.given* restrict(weighing.possible, child, 1);
  const Function log_odds = restrict(weighing.log_u, child, 1) - restrict(weighing.log_u, child, 0);
  const Function surely_on = on * !off;
  return {.uncertain = off * on,
          .log_odds = off * on * log_odds,
          .certain = weighing.space->zero() - off * !on - surely_on - surely_on};
}

/// A number that tells the child's distributions apart, and is zero only where there is none.
Function odds_of(const Aggregator& aggregator) {
  return aggregator.uncertain * exponential(aggregator.log_odds) + aggregator.certain;
}

}  // namespace

Goals check_saturated(const Step& /*step*/, const Goal& goal, Context& context) {
  const Cell interior{{}, {.low = goal.least}, {.low = goal.least}};
  require_constant(odds_of(aggregator_of(goal, context)), interior, "U_1/U_0");
  return {};
}

Goals check_unsaturated(const Step& step, const Goal& goal, Context& context) {
  if (step.splits.size() != 2) {
    throw Rejection("two splits", counted(step.splits.size(), "split"));
  }
  const Aggregator aggregator = aggregator_of(goal, context);
  const Function is_defined = aggregator.uncertain + support(aggregator.certain);
  const std::uint64_t size = step.splits[0].first + step.splits[0].second;
  std::vector<Point> points;
  for (const auto& [zeros, ones] : step.splits) {
    points.push_back({0, zeros, ones});
    if (std::min(zeros, ones) < goal.least || zeros + ones != size ||
        is_defined.form_at(points.back()).empty()) {
      throw Rejection(fmt::format("a split of {} with n0, n1 >= {} and g > 0", size, goal.least),
                      to_string(Point{zeros, ones}));
    }
  }
  const auto differs = [&](Function function) {
    return is_zero(value_at(function, points[0]) - value_at(function, points[1])) == Answer::no;
  };
  if (!differs(aggregator.certain) && !differs(aggregator.log_odds)) {
    throw Rejection("two splits at which the odds are proved to differ", "no such difference");
  }
  return {};
}

// A polynomial that is not a function of n0 + n1 is not one on any quadrant either. With
// weights that depend on the size, it must not be one at any large size.
Goals check_interior(const Step& /*step*/, const Goal& goal, Context& context) {
  const Function log_odds = aggregator_of(goal, context).log_odds;
  const Form& far = log_odds.form_at({0, unbounded, unbounded});
  Space& space = log_odds.space();
  const Form over_size =
      with_tied_sizes(over_totals(far, Cell(3), space, &Axis::group), Cell(3), space);
  for (const auto& [degrees, coefficient] : polynomial_of(over_size)) {
    if (!degrees.empty() && degrees.back().first > n1 && is_nonzero_at_large_sizes(coefficient)) {
      return {};
    }
  }
  throw Rejection("log-odds that change with the split beyond the last thresholds",
                  far.empty() ? "none that do" : to_string(far));
}

}  // namespace aggcheck::proofs
