// Grounding over the members of a domain that have names.
#pragma once

#include <vector>

#include "formulas/logic/problem.hpp"

namespace aggcheck {

/// The same problem, written so that variables need range over the unnamed individuals only.
/// Equal factors are merged, and each observed predicate gets a factor of weight zero.
[[nodiscard]] Problem expand_named_members(const Problem& problem, Budget& budget);

}  // namespace aggcheck
