// Refuting a problem that is too wide for the pipeline, by counting g on a few ground worlds.
#pragma once

#include "engine/verdicts/deciding/derivation.hpp"

namespace aggcheck {

/// A `ground` step at these sizes, which leave no population in use open. Nothing proves nothing:
/// only some worlds are tried, with a share of the budget. Only the timeout throws.
[[nodiscard]] std::optional<Step> ground_refutation(const Problem& problem, const KnownSizes& sizes,
                                                    Budget& budget);

/// The least size of each population in use.
[[nodiscard]] KnownSizes fewest_in_use(const Problem& problem);

/// Whether a very short search among the fewest individuals proves that the claim fails.
[[nodiscard]] bool is_plainly_refuted(const Problem& problem, Budget& budget);

}  // namespace aggcheck
