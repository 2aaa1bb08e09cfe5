// What is tried on a problem in one piece. Most ways can only prove its claim: they drop given
// formulas, fix an index, or forget what a quantified formula says.
#pragma once

#include "engine/verdicts/deciding/derivation.hpp"

namespace aggcheck {

/// The pipeline's own outcome if it has one, and otherwise what those ways find. A wide
/// problem goes to them first.
[[nodiscard]] Outcome prove(const Problem& problem, Budget& budget);

/// The outcome at sizes that leave no population in use open. `yes` speaks of those sizes only, and
/// may come without a proof.
[[nodiscard]] Outcome settle_ground(const Problem& problem, const KnownSizes& sizes,
                                    Budget& budget);

/// The step that joins the proofs of some parts.
[[nodiscard]] Step joined(Step::Rule rule, const Problem& problem, std::vector<Part> parts,
                          std::vector<Step> premises);

}  // namespace aggcheck
