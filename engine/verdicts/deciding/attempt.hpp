// One run of the pipeline, as a step of a derivation.
#pragma once

#include "engine/verdicts/deciding/derivation.hpp"

namespace aggcheck {

/// The most that one run may spend while other methods still wait for their turn.
inline constexpr std::uint64_t steps_per_attempt = Budget::default_steps / 2;

/// A problem that needs more than this may be wide, and other methods then go first.
inline constexpr std::uint64_t steps_per_glance = 100'000;

/// Analyses the problem with some populations closed at a size. With any closed, `yes` speaks of
/// those sizes only. A limit or a construct in the way makes it undecided; only a timeout throws.
[[nodiscard]] Outcome attempt(const Problem& problem, Budget& budget,
                              const std::map<DomainId, std::uint64_t>& closed = {});

/// The problem with some populations closed at a size.
[[nodiscard]] Problem at_sizes(Problem problem, const KnownSizes& sizes);

/// The outcome of giving up at a limit. Throws it again if it is the timeout, which ends all.
[[nodiscard]] Outcome given_up(const BudgetExceeded& limit);

/// All the factors of a problem but for the given ones, with all of its summed predicates.
[[nodiscard]] Part claims_of(const Problem& problem);

/// The positions of the factors with one use.
[[nodiscard]] std::vector<std::size_t> factors_with(const Problem& problem, Factor::Use use);

/// Whether the problem speaks only of the worlds that some given formulas allow.
[[nodiscard]] bool has_given(const Problem& problem);

/// The part with more factors; all of them stay in order, each once.
[[nodiscard]] Part with_factors(Part part, const std::vector<std::size_t>& more);

}  // namespace aggcheck
