// The total weight of all worlds of a problem, as a function of the sizes.
#pragma once

#include "engine/counting/marginals/count_sum.hpp"
#include "engine/counting/marginals/marginal.hpp"

namespace aggcheck {

/// It leaves out a factor of two for each ground atom that no formula tests.
class TotalWeight {
 public:
  /// Throws OutsideFragment when the problem is not unary and no index makes it so.
  TotalWeight(Problem problem, Budget& budget);

  /// Axis i is the size of domain i.
  [[nodiscard]] const std::optional<Piecewise<ClosedForm>>& closed_form() const { return closed_; }

  [[nodiscard]] Real tested_atoms(const Sizes& sizes) const { return evaluate(sum_.atoms, sizes); }
  [[nodiscard]] bool is_positive(const Sizes& sizes) const;
  /// Nothing where it would be long. With parameters there is no other way, so it is always tried.
  [[nodiscard]] std::optional<Real> exact(const Sizes& sizes, Budget& budget) const;
  [[nodiscard]] Ball enclosure(const Sizes& sizes, long precision, Budget& budget) const;

 private:
  bool symbolic_ = false;
  std::optional<Piecewise<ClosedForm>> closed_;
  CountSum sum_;
};

/// Runs `count` with a share of the budget. Nothing if it meets a limit or a construct that it
/// does not cover; only the timeout throws.
template <class Count>
[[nodiscard]] auto if_affordable(Budget& budget, std::uint64_t steps, Count count)
    -> std::optional<decltype(count(budget))> {
  try {
    Budget share = budget.share(steps);
    return count(share);
  } catch (const OutsideFragment&) {
    return std::nullopt;
  } catch (const LimitReached& limit) {
    if (limit.limit() == "timeout") {
      throw;
    }
    return std::nullopt;
  }
}

}  // namespace aggcheck
