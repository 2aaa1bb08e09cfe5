// `--certificate`, for the commands that decide one question.
#pragma once

#include "cli/command.hpp"
#include "engine/verdicts/deciding/verdict.hpp"

namespace aggcheck::cli {

[[nodiscard]] Flag certificate_flag();

/// Writes the certificate if one is asked for. For an undecided verdict it says that there is none.
void certify(const Invocation& invocation, const PosedQuestion& posed, const Verdict& verdict);

/// A certificate on standard output moves the report to standard error.
[[nodiscard]] Console console_for_report(const Invocation& invocation);

}  // namespace aggcheck::cli
