// The product form (equation 1) on every cell: U is zero there, or the exponential of a polynomial
// in the counts, whose coefficients in the basis C(n, k) are the logs of the thetas.
#pragma once

#include <optional>
#include <vector>

#include "engine/algebra/piecewise.hpp"
#include "engine/pipeline/unquantification/unquantifier.hpp"

namespace aggcheck {

/// The groundings, of any formulas, that use the same types and are true on the same cells.
struct Pattern {
  Factor::Use use = Factor::Use::weighed;
  Powers used;
  Condition holds;
  /// Their total weight for each choice of individuals; absent for hard formulas.
  std::optional<Real> weight;
};

/// A problem taken through the passes, with what each of them made.
struct ProductForm {
  UnaryForm form;
  Axes axes;
  /// For each factor of `form`, in its graph.
  std::vector<std::vector<DistinctFormula>> distinct;
  std::vector<Pattern> patterns;
  /// The log of the product U of the weighed factors; absent where U is zero.
  Piecewise<std::optional<Polynomial>> log_u;
  /// The given formulas hold and no population is empty.
  Condition given;
  Condition required;
};

/// Throws OutsideFragment when the problem has no unary form.
[[nodiscard]] ProductForm product_form(const Problem& problem, Budget& budget);

/// The same from a unary form, on axes that may tell more types apart than its factors do.
[[nodiscard]] ProductForm product_form(UnaryForm form, Axes axes, Budget& budget);

/// An S such that the thetas are the same at all points whose counts are S or more.
[[nodiscard]] std::uint64_t threshold(const ProductForm& product);

/// The log of each theta on the cell of a point, or nothing for a theta that is zero. Thetas whose
/// log has the form zero are left out.
[[nodiscard]] std::map<Powers, std::optional<Real>> log_thetas(const ProductForm& product,
                                                               const Point& point);

}  // namespace aggcheck
