// The rules. Each one checks a step against its goal, and returns what the premises must prove.
// It throws Rejection if a side condition fails.
#pragma once

#include "formulas/matching/comparison.hpp"
#include "proofs/kernel/claimed_numbers.hpp"

namespace aggcheck::proofs {

struct Goal {
  enum class Kind {
    holds,        ///< the claim of the problem
    fails,        ///< its negation
    saturated,    ///< The aggregator is S-saturated.
    unsaturated,  ///< It is not.
    never,        ///< It is S-saturated for no S.
    by_size,      ///< The question's claim holds at all sizes, small and large, or fails at one.
    matches,      ///< the claim of a whole comparison
    differs,      ///< its negation
    agrees,       ///< the claim of one block's comparison
  };

  Kind kind = Kind::holds;
  /// For the three kinds about saturation, a `one_parent_problem`.
  std::shared_ptr<const Problem> problem;
  /// S.
  std::uint64_t least = 0;
  /// For `by_size`: the question, and which of the two, or of `matches` and `differs`, is to be
  /// proved.
  const PosedQuestion* question = nullptr;
  Kind in_each_case = Kind::holds;
  /// For the last three kinds, in place of the problem.
  std::shared_ptr<const Comparison> comparison;
};

using Goals = std::vector<Goal>;

/// What the steps of one certificate share.
class Context {
 public:
  Context(const Weights& weights, Budget& allowed) : numbers(weights, allowed), budget(allowed) {}

  /// Valid until another problem is weighed.
  [[nodiscard]] const Weighing& weighing_of(const std::shared_ptr<const Problem>& problem) {
    if (problem != weighed_) {
      weighing_ = weigh(*problem, budget);
      weighed_ = problem;
    }
    return *weighing_;
  }

  Numbers numbers;
  Budget& budget;

 private:
  std::shared_ptr<const Problem> weighed_;
  std::optional<Weighing> weighing_;
};

// In splitting_rules.cpp.
[[nodiscard]] Goals check_parts(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_reduce(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_isolate(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_index(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_abstract(const Step& step, const Goal& goal, Context& context);

/// The goal of a premise.
[[nodiscard]] Goal subgoal(Goal::Kind kind, Problem problem, Budget& budget);

// In rewriting_rules.cpp.
[[nodiscard]] Goals check_weightless(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_pairs(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_tables(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_scopes(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_codes(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_names(const Step& step, const Goal& goal, Context& context);

// In ground_rules.cpp.
[[nodiscard]] Goals check_ground(const Step& step, const Goal& goal, Context& context);

// In order_rules.cpp.
[[nodiscard]] Goals check_parentless(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_order(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_recursion(const Step& step, const Goal& goal, Context& context);

// In counting_rules.cpp.
[[nodiscard]] Goals check_cells(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_witness(const Step& step, const Goal& goal, Context& context);

/// The problem at the step's sizes, which are among those that its claim speaks of.
[[nodiscard]] std::shared_ptr<const Problem> closed_problem(const Step& step, const Goal& goal,
                                                            Budget& budget);
/// The counts are those of a world that the claim speaks of.
void require_world(const Point& counts, const Weighing& weighing);

// In matching_rules.cpp.
/// The goal about the question's comparison at one of its small sizes, or else at the large ones.
[[nodiscard]] Goal comparison_goal(Goal::Kind kind, const PosedQuestion& posed,
                                   const KnownSizes& sizes, Budget& budget);
[[nodiscard]] Goals check_nodes(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_mismatch(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_instances(const Step& step, const Goal& goal, Context& context);

// In identity_rules.cpp.
[[nodiscard]] Goals check_identity(const Step& step, const Goal& goal, Context& context);
/// The two sides give the step's world different probabilities.
void require_difference(const Step& step, const Comparison& comparison, Budget& budget);

// In size_rules.cpp.
[[nodiscard]] Goals check_sizes(const Step& step, const Goal& goal, Context& context);

// In saturation_rules.cpp.
[[nodiscard]] Goals check_saturated(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_unsaturated(const Step& step, const Goal& goal, Context& context);
[[nodiscard]] Goals check_interior(const Step& step, const Goal& goal, Context& context);

}  // namespace aggcheck::proofs
