// The terms of the sum that gives g, for a reader who wants to add them up.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/pipeline/analysis.hpp"
#include "formulas/syntax/formula.hpp"

namespace aggcheck {

/// What one individual of a parent type brings to g.
struct Contribution {
  AxisId parent = 0;
  /// One for each of its types: the factor, times the number of values that give the type.
  std::vector<Real> terms;
  Real total;
};

/// Nothing unless each formula speaks of one individual alone, so that g is a product over them.
[[nodiscard]] std::optional<std::vector<Contribution>> contributions_of(const ProductForm& product);

/// Whether the sum runs over atoms of unnamed individuals, and not over propositions alone.
[[nodiscard]] bool sums_over_individuals(const ProductForm& product);

[[nodiscard]] bool has_givens(const ProductForm& product);

struct CellValues {
  Box cell;
  std::vector<ClosedForm> values;
};

// Each of these is nothing if it has more than `most` cells.

/// U on the cells where it is not zero.
[[nodiscard]] std::optional<std::vector<CellValues>> cells_of_u(const ProductForm& product,
                                                                std::size_t most, Budget& budget);

/// g on the cells that the given formulas allow.
[[nodiscard]] std::optional<std::vector<CellValues>> cells_of_g(const Analysis& analysis,
                                                                std::size_t most, Budget& budget);

/// The same cells with U_0, U_1 and g, where all that is summed is one proposition.
[[nodiscard]] std::optional<std::vector<CellValues>> cells_by_value(const ProductForm& product,
                                                                    AxisId summed, std::size_t most,
                                                                    Budget& budget);

/// What tells a type from the others of its parent type, about an individual called x.
[[nodiscard]] Formula within_parent(const ProductForm& product, AxisId type);

}  // namespace aggcheck
