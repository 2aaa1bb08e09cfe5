// An aggregator at given counts.
#pragma once

#include <cstdint>
#include <optional>

#include "formulas/aggregators/tree.hpp"

namespace aggcheck::aggregators {

/// Nothing if it cannot be proved.
[[nodiscard]] std::optional<Integer> floor_of(const Real& number);

/// Nothing if the expression is undefined there, or a sign in it is not the same for all values of
/// the parameters, or cannot be settled.
[[nodiscard]] std::optional<Real> point_value(const Tree& tree, std::uint64_t n0, std::uint64_t n1);

}  // namespace aggcheck::aggregators
