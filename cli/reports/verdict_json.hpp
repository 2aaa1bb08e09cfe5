// The report of `check` and `equiv`, for programs.
#pragma once

#include "cli/deciding.hpp"
#include "cli/json.hpp"

namespace aggcheck::cli {

[[nodiscard]] Json verdict_json(const Findings& findings);

}  // namespace aggcheck::cli
