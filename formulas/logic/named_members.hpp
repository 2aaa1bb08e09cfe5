// Grounding over the members of a domain that have names.
#pragma once

#include <vector>

#include "formulas/logic/problem.hpp"

namespace aggcheck {

/// The same problem, written so that variables need range over the unnamed individuals only.
/// Equal factors are merged, and each observed predicate gets a factor of weight zero.
[[nodiscard]] Problem expand_named_members(const Problem& problem, Budget& budget);

/// The problem with the variables `chosen[i]` of factor i set to `constants`, one for one, so that
/// the factor is no longer grounded over them. A factor with none chosen stays as it is.
[[nodiscard]] Problem instantiate(Problem problem, const std::vector<std::vector<Term>>& chosen,
                                  const std::vector<Term>& constants, Budget& budget);

}  // namespace aggcheck
