// The exact factors that an addition gives to one world.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/algebra/closed_form.hpp"
#include "engine/pipeline/product_form/product_form.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

/// The added formulas alone, taken through the passes.
struct Addition {
  ProductForm product;
  /// If the children have an index, the members at which it is fixed. The product form is then
  /// that of the formulas about those members, which is one factor of the whole.
  std::vector<std::string> index;
};

/// Throws OutsideFragment if there is no unary form, even with an index fixed.
[[nodiscard]] Addition addition_of(const PosedQuestion& posed, Budget& budget);

/// The axes of the propositions that are atoms of the question's children.
[[nodiscard]] std::vector<AxisId> child_axes(const ProductForm& product,
                                             const PosedQuestion& posed);

/// U as a function of the axes of g and of one child, with all other added atoms summed out.
[[nodiscard]] Piecewise<ClosedForm> factor_by_child(ProductForm product, AxisId child,
                                                    Budget& budget);

struct ChildFactors {
  std::string name;
  /// U_0 and U_1; absent for zero.
  std::array<std::optional<Real>, 2> u;
  /// That the child is true; absent where g is zero.
  std::optional<Real> probability;
};

struct WorldFactors {
  Real g;
  std::vector<ChildFactors> children;
};

/// Throws OutsideFragment if the sum over the added atoms has no closed form.
[[nodiscard]] WorldFactors factors_at(const Addition& addition, const PosedQuestion& posed,
                                      const Point& world, Budget& budget);

/// The sizes of the world that the product form leaves out; see `PosedQuestion::small_sizes`.
[[nodiscard]] KnownSizes small_sizes_at(const ProductForm& product, const Point& world);

}  // namespace aggcheck
