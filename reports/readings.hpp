// What a verdict took for granted, where the user might have meant something else.
#pragma once

#include <string>
#include <vector>

#include "engine/verdicts/diagnosis/findings.hpp"

namespace aggcheck::reports {

/// The place, the message and the hint, on one line.
[[nodiscard]] std::string one_line(const Diagnostic& diagnostic, std::string_view severity);

/// One sentence for each such reading.
[[nodiscard]] std::vector<std::string> readings_of(const PosedQuestion& posed);

/// The same, and a warning if the verdict is about no world at all.
[[nodiscard]] std::vector<std::string> readings_of(const Findings& findings);

}  // namespace aggcheck::reports
