// The Totals rule, for a counting quantifier that has no free variable.
#pragma once

#include <functional>
#include <optional>

#include "engine/counting/counter/members.hpp"
#include "engine/counting/counter/quantity.hpp"

namespace aggcheck {

/// The mean weight of a part, in a vocabulary that may have one more predicate.
using MeanOfPart =
    std::function<std::optional<Quantity>(const CountedPart&, const Vocabulary&, Budget&)>;

/// The mean weight of a world, as a sum over how many individuals satisfy what the first such
/// quantifier counts. Nothing if there is none, or if a term has no mean within its share of
/// `steps`.
[[nodiscard]] std::optional<Quantity> sum_over_totals(const CountedPart& part,
                                                      Vocabulary vocabulary, const Sizes& sizes,
                                                      long precision, FormulaGraph& graph,
                                                      const MeanOfPart& mean_of,
                                                      std::uint64_t steps, Budget& budget);

}  // namespace aggcheck
