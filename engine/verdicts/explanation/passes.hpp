// What the passes of an analysis made, in the user's names.
#pragma once

#include <optional>
#include <vector>

#include "engine/algebra/notation.hpp"
#include "engine/pipeline/product_form/product_form.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// The first items of a list that may be very long.
template <class T>
struct Excerpt {
  std::vector<T> items;
  std::uint64_t left_out = 0;
  /// False if there are more than could be counted.
  bool counted = true;
};

/// Names for the counts in each of their three uses. Propositions have none.
struct CountNames {
  /// Of U: m0, m1, ..., or the parent type's name where nothing summed divides it.
  AxisNames types;
  /// Of g: n0, n1, ...
  AxisNames parents;
  /// Of a function of the sizes: n, or N0, N1, ... if there are several groups.
  AxisNames sizes;
};

[[nodiscard]] CountNames names_of_counts(const Axes& axes);

/// A proposition's atom, or a conjunction that describes one individual of a type.
[[nodiscard]] Formula example_of(const ProductForm& product, AxisId axis, bool with_summed);

struct DistinctLine {
  const Factor* origin = nullptr;
  /// With the copies counted in; absent for a hard formula.
  std::optional<Real> weight;
  std::vector<Argument> variables;
  /// Each is absent if it is too long to read.
  std::optional<Formula> formula;
  std::optional<Formula> unquantified;
  bool has_quantifier = false;
};

[[nodiscard]] Excerpt<DistinctLine> distinct_lines(const ProductForm& product, std::size_t most,
                                                   Budget& budget);

/// The base of one factor of equation (1).
struct Theta {
  /// The values of the propositions, with all counts at the threshold.
  Point point;
  Powers used;
  /// Absent if theta is zero.
  std::optional<Real> log;
};

/// Those that are not one, for the counts from `threshold(product)` on.
[[nodiscard]] Excerpt<Theta> thetas_of(const ProductForm& product, std::size_t most);

/// The cells of a diagram, without any whose only world has an empty population.
[[nodiscard]] Excerpt<Box> cells_of(const Diagram& diagram, const Box& within,
                                    const ProductForm& product, std::size_t most, Budget& budget);

}  // namespace aggcheck
