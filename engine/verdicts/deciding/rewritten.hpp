// Deciding a problem by way of one other that says the same, or more.
#pragma once

#include "engine/verdicts/deciding/derivation.hpp"

namespace aggcheck {

/// The outcome with the step put before its proof, if it has one.
[[nodiscard]] Outcome by_way_of(Step step, Outcome premise);

/// The outcome of the problem that is left when its relations are taken pair by pair. Undecided if
/// they cannot be.
[[nodiscard]] Outcome by_pairs(const Problem& problem, Budget& budget);

/// The same when its summed predicates are eliminated into tables, as far as they can be.
[[nodiscard]] Outcome by_tables(const Problem& problem, Budget& budget);

/// Proofs that begin with `scopes`, `codes` and `names`. The last two are tried only where there
/// are enough values or names to pay.
[[nodiscard]] std::optional<Step> by_scopes(const Problem& problem, Budget& budget);
[[nodiscard]] std::optional<Step> by_codes(const Problem& problem, Budget& budget);
[[nodiscard]] std::optional<Step> by_names(const Problem& problem, Budget& budget);

}  // namespace aggcheck
