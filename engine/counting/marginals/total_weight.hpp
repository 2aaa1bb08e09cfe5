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

  /// The sum that it stands for, whether or not that has a closed form.
  [[nodiscard]] const CountSum& sum() const { return sum_; }

  [[nodiscard]] bool is_positive(const Sizes& sizes) const;
  /// The sizes at which it is positive.
  [[nodiscard]] Condition positive_sizes(Budget& budget) const;
  [[nodiscard]] bool has_parameters() const { return symbolic_; }
  /// It must have a closed form.
  [[nodiscard]] Real exact(const Sizes& sizes, Budget& budget) const;
  [[nodiscard]] Ball enclosure(const Sizes& sizes, long precision, Budget& budget) const;

 private:
  bool symbolic_ = false;
  std::size_t domains_ = 0;
  std::optional<Piecewise<ClosedForm>> closed_;
  CountSum sum_;
};

}  // namespace aggcheck
