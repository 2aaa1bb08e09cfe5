// From U to g: summing the added predicates out, in closed form.
#pragma once

#include "engine/algebra/closed_form.hpp"
#include "engine/pipeline/product_form/product_form.hpp"

namespace aggcheck {

/// g, as a function of the axes that `all_parents` leaves free. It has the empty form exactly where
/// it is zero. Summed atoms that no formula tests are left out; see `untested_summed_atoms`.
/// Throws OutsideFragment unless the log-weight is linear in the summed counts on each cell.
[[nodiscard]] Piecewise<ClosedForm> sum_out(const ProductForm& product, Budget& budget);

}  // namespace aggcheck
