// Trying `repair` before recommending it.
#pragma once

#include "cli/command.hpp"
#include "reports/advice.hpp"

namespace aggcheck::cli {

/// Runs `repair` on the question of a `check`, with each of its flags in turn. The trials print
/// nothing, and take few steps.
[[nodiscard]] reports::RepairTrials try_repairs(const Invocation& check,
                                                const PosedQuestion& posed);

}  // namespace aggcheck::cli
