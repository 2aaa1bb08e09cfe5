// A way to bound the distortion of one problem. It is worked out once, and serves at all sizes.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "engine/verdicts/deciding/counterexample.hpp"
#include "engine/verdicts/distortion/extremes.hpp"

namespace aggcheck::distortion {

/// A value for the atoms of a predicate that have these arguments. A variable stands for anyone.
struct Pin {
  std::string predicate;
  std::vector<Term> arguments;
  bool value = false;
};

/// Two assignments of a child's parents, on which its own formulas leave different weights.
struct Rows {
  /// The one that differs more from the rest.
  World odd;
  World other;
  /// The weight of the odd one over that of the other; absent if it is zero.
  std::optional<Ball> ratio;
};

/// What some of the formulas add to the upper bound.
struct Share {
  /// The predicates that are summed out of them; none for formulas over the parents alone.
  std::vector<std::string> summed;
  /// The first of them.
  Span span;
  Extended upper;
  std::optional<Rows> rows;
  /// What makes their g high, and what makes it low.
  std::vector<Pin> raising;
  std::vector<Pin> lowering;
};

/// That of a whole problem, with no bound.
[[nodiscard]] Share blank_share(const Problem& problem);

class Plan {
 public:
  /// The bounds change with the sizes of these populations only.
  explicit Plan(std::set<DomainId> domains) : domains_(std::move(domains)) {}
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;
  virtual ~Plan() = default;

  [[nodiscard]] const std::set<DomainId>& domains() const { return domains_; }

  /// The lower bound holds only if the given formulas allow a world at these sizes. `cuts` is for
  /// each search of `SummedForm::extremes`.
  [[nodiscard]] Bounds bounds(const Point& sizes, std::uint64_t cuts, Budget& budget);

  [[nodiscard]] virtual std::vector<Share> shares(const Point& sizes, Budget& budget) = 0;

  /// Null unless the plan is one run of the pipeline.
  [[nodiscard]] virtual const SummedForm* form() const { return nullptr; }

 private:
  [[nodiscard]] virtual Bounds work_out(const Point& sizes, std::uint64_t cuts, Budget& budget) = 0;

  std::set<DomainId> domains_;
  /// By the cuts, and then the sizes that matter.
  std::map<Point, Bounds> known_;
};

using PlanPointer = std::shared_ptr<Plan>;

/// Throws OutsideFragment as `analyse` does.
[[nodiscard]] PlanPointer by_pipeline(const Problem& problem, Budget& budget);

/// For a g that is the product of `parts`, which share no atom, but for `errors`: further factors,
/// or factors of its summands, of which only the upper bounds count.
[[nodiscard]] PlanPointer by_parts(std::vector<PlanPointer> parts,
                                   std::vector<PlanPointer> errors = {});

/// For a g that is the product of the `cases_of` an index. The lower bounds count if all members
/// can be at an extreme `at_once`.
[[nodiscard]] PlanPointer by_members(std::vector<PlanPointer> cases, DomainId domain,
                                     std::uint64_t named, bool at_once);

/// For a g that would be constant without these soft factors. Each of their groundings multiplies
/// each of its summands by 1 or by e^weight.
[[nodiscard]] PlanPointer by_weights(const std::vector<Factor>& factors,
                                     std::vector<std::string> summed = {});

/// The same bounds at all sizes.
[[nodiscard]] PlanPointer at_all_sizes(Bounds bounds, std::vector<Share> shares = {});

}  // namespace aggcheck::distortion
