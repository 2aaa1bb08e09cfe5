// U_b as each pass of the pipeline has it, for a problem with one parent.
#pragma once

#include <optional>

#include "engine/pipeline/product_form/product_form.hpp"

namespace aggcheck::properties {

/// Nothing stands for a factor of zero.
using LogFactor = std::optional<Real>;

/// Grounds the distinct-individual formulas.
[[nodiscard]] LogFactor from_distinct_form(const ProductForm& product, const Point& point);
/// Grounds their unquantified forms, which is right only beyond the threshold.
[[nodiscard]] LogFactor from_unquantified_form(const ProductForm& product, const Point& point);
/// Equation (1), with the thetas of the point's cell.
[[nodiscard]] LogFactor from_thetas(const ProductForm& product, const Point& point);
[[nodiscard]] LogFactor from_polynomial(const ProductForm& product, const Point& point);

}  // namespace aggcheck::properties
