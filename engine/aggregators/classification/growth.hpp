// Which terms of a closed form outgrow the others, and the limits that follow.
#pragma once

#include "engine/aggregators/classification/value.hpp"

namespace aggcheck::aggregators {

/// `coefficient * powers * exp(exponent)`.
struct Summand {
  Polynomial exponent;
  Powers powers;
  Real coefficient;
};

/// The polynomial without the terms that are proved zero. Nothing if a zero test is undecided.
[[nodiscard]] std::optional<Polynomial> without_zeros(const Polynomial& polynomial);

/// The highest term of the highest class, in an order that is that of growth for one variable.
/// Its coefficient is zero only if the form vanishes. Nothing if a sign cannot be settled.
[[nodiscard]] std::optional<Summand> leading(const ClosedForm& form, Budget& budget);

/// A way for the counts to grow: they are polynomials in two variables that are at least one, of
/// which some tend to infinity while the other does what it likes.
struct Regime {
  Substitution counts;
  std::array<bool, 2> growing{true, true};
};

struct Limit {
  /// -1 or 1 for an infinite limit.
  int infinite = 0;
  Real value;
};

/// Nothing if no limit is proved.
[[nodiscard]] std::optional<Limit> limit_of(const Value& value, const Regime& regime,
                                            Budget& budget);

/// Whether the value is proved to tend to the number.
[[nodiscard]] bool tends_to(const Value& value, const Real& number, const Regime& regime,
                            Budget& budget);

}  // namespace aggcheck::aggregators
