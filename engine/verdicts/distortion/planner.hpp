// Taking a problem apart, as `decide` does, into pieces whose distortions can be bounded.
#pragma once

#include "engine/verdicts/distortion/plan.hpp"

namespace aggcheck::distortion {

/// How the children that hang together are summed out.
enum class Children {
  apart,     ///< each is bounded by itself, which is quick and says who is to blame
  together,  ///< all at once, or each with what the others left, so that errors can cancel
  roughly,   ///< the same, but what a child leaves is bounded by itself if it is mere rounding
};

class Planner {
 public:
  /// Where there is a choice, it takes what does best at the sizes `probe`.
  Planner(Children children, Point probe, std::uint64_t steps_per_piece, Budget& budget)
      : children_(children),
        probe_(std::move(probe)),
        steps_per_piece_(steps_per_piece),
        budget_(budget) {}

  /// The problem is one of dependence, and its weights have no parameter and no size.
  [[nodiscard]] PlanPointer plan(const Problem& problem);

  /// The same without summing children out one by one.
  [[nodiscard]] PlanPointer plan_whole(const Problem& problem);

  /// About the plan's upper bound at the probe.
  [[nodiscard]] double measure(Plan& plan);

  [[nodiscard]] Children children() const { return children_; }
  [[nodiscard]] const Point& probe() const { return probe_; }
  [[nodiscard]] Budget& budget() { return budget_; }

 private:
  // Each of these is null where it does not apply.
  [[nodiscard]] PlanPointer piped(const Problem& problem);
  [[nodiscard]] PlanPointer indexed(const Problem& problem, bool exactly);
  [[nodiscard]] PlanPointer with_fewer_givens(const Problem& problem);
  [[nodiscard]] PlanPointer by_scopes(const Problem& problem);
  [[nodiscard]] PlanPointer without_soft_parents(const Problem& problem);

  [[nodiscard]] PlanPointer connected(const Problem& problem);
  [[nodiscard]] PlanPointer indirect(const Problem& problem);
  [[nodiscard]] bool is_proved(const Problem& problem);

  Children children_;
  Point probe_;
  std::uint64_t steps_per_piece_;
  Budget& budget_;
};

/// Whether so few predicates meet that one run of the pipeline is likely to sum them all.
[[nodiscard]] bool is_narrow(const Problem& problem);

}  // namespace aggcheck::distortion
