// The report of `check` and `equiv`, for people.
#pragma once

#include "cli/deciding.hpp"

namespace aggcheck::cli {

/// It leads with the verdict and fits one screen.
[[nodiscard]] std::string verdict_text(const Findings& findings, const Console& console);

/// The verdict and its gist, without a line break.
[[nodiscard]] std::string verdict_line(const Findings& findings, const Console& console);

}  // namespace aggcheck::cli
