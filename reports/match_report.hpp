// What a report says about the match with a specification, or with a second model.
#pragma once

#include <string>

#include "engine/verdicts/matching/match.hpp"
#include "reports/json.hpp"

namespace aggcheck::reports {

[[nodiscard]] Json mismatch_json(const Mismatch& mismatch, const PosedQuestion& posed);

/// The sizes, the assignment and both probabilities, under a heading.
[[nodiscard]] std::string mismatch_text(const Mismatch& mismatch, const PosedQuestion& posed);

/// The answer to a specification, as a line that stands beside the verdict's.
[[nodiscard]] std::string match_headline(const MatchOutcome& match, const PosedQuestion& posed,
                                         const Style& style);

/// The same in a few words, without a line break.
[[nodiscard]] std::string match_gist(const MatchOutcome& match, const Style& style);

}  // namespace aggcheck::reports
