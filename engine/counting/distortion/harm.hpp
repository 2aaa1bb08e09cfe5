// The distortion that the report of a failed check shows.
#pragma once

#include "engine/counting/distortion/gauge.hpp"
#include "engine/verdicts/diagnosis/findings.hpp"

namespace aggcheck::distortion {

/// Every size that a world of the question can have, whatever its weights are there.
[[nodiscard]] Box possible_sizes(const Vocabulary& vocabulary);

/// Whether the verdict proves that there is no distortion at all at these sizes.
[[nodiscard]] bool is_spared(const Verdict& verdict, const Sizes& sizes,
                             const Vocabulary& vocabulary);

/// For findings that have a counterexample to dependence, at its values of the parameters. It
/// keeps the deadline of `budget`, has a few steps of its own, and never throws for a limit.
[[nodiscard]] Harm harm_of(const Findings& findings, const Budget& budget);

}  // namespace aggcheck::distortion
