// The total weight of all worlds of a problem, as a function of the sizes.
#pragma once

#include "engine/algebra/affordable.hpp"
#include "engine/counting/marginals/count_sum.hpp"
#include "engine/counting/marginals/marginal.hpp"
#include "formulas/numbers/allowance.hpp"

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
  /// The sizes at which it is positive.
  [[nodiscard]] Condition positive_sizes(Budget& budget) const;
  [[nodiscard]] bool has_parameters() const { return symbolic_; }
  /// Nothing where it would be long. With parameters there is no other way, so it is always tried.
  [[nodiscard]] std::optional<Real> exact(const Sizes& sizes, Budget& budget) const;
  [[nodiscard]] Ball enclosure(const Sizes& sizes, long precision, Budget& budget) const;

 private:
  bool symbolic_ = false;
  std::size_t domains_ = 0;
  std::optional<Piecewise<ClosedForm>> closed_;
  CountSum sum_;
};

/// The amount that `exact` gives, or nothing if its numbers grow long, so that balls can take over.
/// No ball encloses a number with parameters, so there the limit is thrown.
template <class Exact>
[[nodiscard]] std::optional<ExactOrBall> if_short(bool has_parameters, Budget& budget,
                                                  Exact exact) {
  constexpr std::uint64_t steps_for_arithmetic = 1'000'000;
  if (has_parameters) {
    return exact(budget);
  }
  const numbers::Allowance allowance(steps_for_arithmetic);
  return if_affordable(budget, Budget::default_steps / 4, exact).value_or(std::nullopt);
}

}  // namespace aggcheck
