// `--coq`, for the commands that decide one question.
#pragma once

#include "cli/command.hpp"
#include "engine/verdicts/diagnosis/findings.hpp"

namespace aggcheck::cli {

[[nodiscard]] Flag coq_flag();

/// Writes the proof for Coq if one is asked for. Where there can be none, it says why, writes
/// nothing and returns `undecided`; otherwise it returns the status of the verdict.
[[nodiscard]] Status prove_for_coq(const Invocation& invocation, const Findings& findings);

}  // namespace aggcheck::cli
