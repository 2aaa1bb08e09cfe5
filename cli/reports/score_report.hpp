// The results of `score`, as text and JSON.
#pragma once

#include "cli/reports/amounts.hpp"
#include "engine/counting/scores/frequencies.hpp"

namespace aggcheck::cli {

struct Score {
  MarginalScore marginals;
  LogLikelihood cll;
};

[[nodiscard]] std::string score_text(const Score& score, const Database& database);
[[nodiscard]] Json score_json(const Score& score, const Database& database);

}  // namespace aggcheck::cli
