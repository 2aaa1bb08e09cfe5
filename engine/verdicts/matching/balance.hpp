// Both sides of a comparison in closed form, and where they differ.
#pragma once

#include <optional>
#include <vector>

#include "engine/algebra/closed_form.hpp"
#include "engine/pipeline/product_form/product_form.hpp"
#include "formulas/matching/comparison.hpp"

namespace aggcheck {

/// The two conditional probabilities at a point. One is absent where its model rules the inputs
/// out.
struct Probabilities {
  std::optional<Real> model;
  std::optional<Real> reference;
};

/// Whether the two sides agree at all counts.
struct Agreement {
  Answer holds = Answer::undecided;
  /// With `no`, a point with the fewest individuals at which they differ. Otherwise, unless they
  /// agree, they do so at all points with fewer individuals than this one, if there is one.
  std::optional<Point> point;
  /// With `no`: whether all smaller points are settled.
  bool least = true;
};

class Balance {
 public:
  /// The laws must be ground. Throws OutsideFragment unless the problem has a unary form in which
  /// the children are propositions, and the hidden atoms have a closed sum.
  Balance(const Comparison& comparison, Budget& budget);

  [[nodiscard]] const ProductForm& product() const { return product_; }

  /// Without a circuit for each law it goes through the small points, and never says `yes`.
  [[nodiscard]] Agreement agreement(Budget& budget) const;

  /// Nothing unless the given formulas hold there and the two are proved to differ.
  [[nodiscard]] std::optional<Probabilities> difference_at(const Point& point,
                                                           Budget& budget) const;

 private:
  using Forms = Piecewise<ClosedForm>;

  /// A side's weight, and its sum over the children.
  struct Side {
    Forms weight;
    Forms total;
  };

  void weigh(std::vector<Factor> factors, Budget& budget);
  [[nodiscard]] Side summed_side(Budget& budget) const;
  [[nodiscard]] Side specified_side(Budget& budget) const;
  [[nodiscard]] std::optional<Probabilities> probabilities_at(const Point& point,
                                                              Budget& budget) const;
  [[nodiscard]] Agreement point_by_point(Budget& budget) const;

  bool specified_;
  std::vector<PlacedLaw> laws_;
  ProductForm product_;
  Condition given_;
  Side model_;
  /// Of a second model.
  Side reference_;
  /// By the position of the counted factor.
  std::vector<Forms> counts_;
};

}  // namespace aggcheck
