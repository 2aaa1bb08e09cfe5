// What a verdict took for granted, where the user might have meant something else.
#pragma once

#include <string>
#include <vector>

#include "formulas/logic/question.hpp"

namespace aggcheck::cli {

/// One sentence for each such reading.
[[nodiscard]] std::vector<std::string> readings_of(const PosedQuestion& posed);

}  // namespace aggcheck::cli
