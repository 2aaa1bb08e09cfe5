// Is the distortion at most a limit, at each of some sizes?
#pragma once

#include "engine/counting/distortion/gauge.hpp"
#include "engine/verdicts/diagnosis/findings.hpp"

namespace aggcheck::distortion {

/// The findings on a question of dependence, with their `tolerance`. There is at least one size,
/// and each is among the `possible_sizes`. The exact verdict is pursued only as far as it matters.
/// It keeps the deadline of `budget`, and throws there. Throws InputError if the answer needs a
/// value for a parameter.
[[nodiscard]] Findings findings_within(PosedQuestion posed, const Real& limit,
                                       const std::vector<Sizes>& sizes, Detail detail,
                                       Budget& budget, const Progress& progress = {});

}  // namespace aggcheck::distortion
