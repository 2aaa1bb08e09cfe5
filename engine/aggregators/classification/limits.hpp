// The limit of a value as both counts grow, however they do so within a regime.
#pragma once

#include "engine/aggregators/classification/value.hpp"
#include "engine/algebra/growth.hpp"

namespace aggcheck::aggregators {

/// A way for the counts to grow: they are polynomials in two variables that are at least one, of
/// which some tend to infinity while the other does what it likes.
struct Regime {
  Substitution counts;
  std::array<bool, 2> growing{true, true};
};

/// Nothing if no limit is proved.
[[nodiscard]] std::optional<Limit> limit_of(const Value& value, const Regime& regime,
                                            Budget& budget);

/// Whether the value is proved to tend to the number.
[[nodiscard]] bool tends_to(const Value& value, const Real& number, const Regime& regime,
                            Budget& budget);

}  // namespace aggcheck::aggregators
