// Ways to prove a claim that cannot refute it: they drop given formulas, fix an index, or forget
// what a quantified formula says.
#pragma once

#include "engine/verdicts/deciding/derivation.hpp"

namespace aggcheck {

/// The pipeline's own outcome if it has one, and otherwise a proof by those ways if they find one.
[[nodiscard]] Outcome prove(const Problem& problem, Budget& budget);

/// The step that joins the proofs of some parts.
[[nodiscard]] Step joined(Step::Rule rule, const Problem& problem, std::vector<Part> parts,
                          std::vector<Step> premises);

}  // namespace aggcheck
