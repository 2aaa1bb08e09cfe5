// Counting a model with atoms over two individuals, such as Takes(s,c), by fixing an index.
#pragma once

#include "engine/counting/marginals/count_sum.hpp"

namespace aggcheck {

/// The total weight, up to a power of two for the atoms that no formula tests. Nothing if no
/// choice of index makes the problem unary with a closed form for each member.
[[nodiscard]] std::optional<CountSum> indexed_sum(Problem problem, Budget& budget);

}  // namespace aggcheck
