// Encoding an aggregator that the addition leaves open on some splits.
#pragma once

#include "engine/aggregators/synthesis/conditional.hpp"
#include "engine/aggregators/synthesis/synthesis.hpp"

namespace aggcheck {

/// An exact encoding of any completion is better than what the wishes would settle for.
[[nodiscard]] aggregators::Design best_design(const aggregators::Conditional& conditional,
                                              const aggregators::Site& site,
                                              const aggregators::Wishes& wishes, Budget budget);

}  // namespace aggcheck
