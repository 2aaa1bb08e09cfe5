// The aggregator of one unary parent: P(B = 1) as a function of n0 and n1.
#pragma once

#include <optional>

#include "engine/pipeline/limit_analyzer/constancy.hpp"
#include "engine/pipeline/product_form/product_form.hpp"

namespace aggcheck {

/// The axes of `one_parent_problem`.
inline constexpr AxisId child_axis = 0;
inline constexpr AxisId n0_axis = 1;
inline constexpr AxisId n1_axis = 2;

/// The child's distribution on a cell.
struct Odds {
  enum class Kind { undefined, never, always, finite };

  /// It is undefined where g is zero, and for an empty population.
  Kind kind = Kind::undefined;
  /// log(U_1 / U_0), when finite.
  Polynomial log;

  friend auto operator<=>(const Odds&, const Odds&) = default;
};

[[nodiscard]] Piecewise<Odds> odds_of(const ProductForm& product, Budget& budget);

struct Saturation {
  /// Whether for some S the aggregator is the same on all splits of each n with n0, n1 >= S.
  Answer saturated = Answer::undecided;
  /// The least such S; absent if there is none or it could not be settled.
  std::optional<std::uint64_t> least;
  /// Whether it is not 0-saturated.
  Answer depends_on_parents = Answer::undecided;
  /// Two splits of one n with different odds, whose counts are all at least the least S minus one,
  /// or beyond every threshold if there is no S. Empty if the least S is zero.
  std::vector<Point> witnesses;
};

[[nodiscard]] Saturation saturation(const Piecewise<Odds>& odds, const Axes& axes, Budget& budget);

/// Whether the aggregator takes more than one value.
[[nodiscard]] Answer varies(const Piecewise<Odds>& odds, const Axes& axes, Budget& budget);

}  // namespace aggcheck
