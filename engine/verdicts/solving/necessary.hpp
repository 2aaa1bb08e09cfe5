// Equations that the parameters must meet for g to be a function of the sizes.
#pragma once

#include <vector>

#include "engine/pipeline/analysis.hpp"

namespace aggcheck {

/// Numbers that must all be zero.
using Equations = std::vector<Real>;

/// The two witnesses of a side effect must weigh the same.
[[nodiscard]] Real gap_between_witnesses(const Analysis& analysis);

/// So must some other worlds of equal sizes, with at most `more` individuals beyond theirs.
[[nodiscard]] Equations equal_at_small_sizes(const Analysis& analysis, std::uint64_t more,
                                             Budget& budget);

/// By the identity lemma, one of these systems must hold. Nothing if it says nothing here.
[[nodiscard]] std::optional<std::vector<Equations>> equal_at_large_sizes(const Analysis& analysis,
                                                                         Budget& budget);

}  // namespace aggcheck
