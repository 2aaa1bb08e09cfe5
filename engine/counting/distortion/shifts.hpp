// What an addition does to the marginals of its base.
#pragma once

#include "engine/counting/counter/counter.hpp"
#include "engine/verdicts/diagnosis/harm.hpp"

namespace aggcheck::distortion {

/// The probability of a predicate's first atom, whose arguments are new individuals where there is
/// room, when every factor is taken for part of a model. Nothing if it has no world.
[[nodiscard]] std::optional<Ball> first_marginal(const Problem& model, PredicateId predicate,
                                                 const Sizes& sizes, Counter& counter,
                                                 Budget& budget);

/// Appends those of a few predicates, beginning with the ones that the addition mentions. What it
/// has found stays in `shifts` when the budget ends.
void add_shifts(const PosedQuestion& posed, const Sizes& sizes, const Valuation& parameters,
                std::vector<Shift>& shifts, Budget& budget);

}  // namespace aggcheck::distortion
