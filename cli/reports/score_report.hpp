// The results of `score`, as text and JSON.
#pragma once

#include "cli/reports/numbers.hpp"
#include "engine/counting/questions/score.hpp"

namespace aggcheck::cli {

[[nodiscard]] std::string score_text(const Score& score, const Database& database);
[[nodiscard]] Json score_json(const Score& score, const Database& database);

}  // namespace aggcheck::cli
