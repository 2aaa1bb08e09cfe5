// The encoding of one node of a specification.
#pragma once

#include "engine/aggregators/synthesis/synthesis.hpp"

namespace aggcheck::aggregators {

/// The node's child, parent formula, counted variables and guard. The caller adds the names for
/// hidden predicates and the bound.
[[nodiscard]] Site site_of(const SpecNode& node, const Weights& weights);

/// Throws BudgetExceeded if the encoding is too large to build.
[[nodiscard]] Design design(const SpecNode& node, const Site& site, const Weights& weights,
                            const Wishes& wishes, Budget& budget);

/// A table of constants as an aggregator. It nests to the logarithm of the number of tiles.
[[nodiscard]] Expression expression_of(const Table& table);

}  // namespace aggcheck::aggregators
