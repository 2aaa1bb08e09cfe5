// How much a side effect matters: the part of a failed check that says so, and `check --tolerance`.
#pragma once

#include "engine/verdicts/diagnosis/findings.hpp"
#include "reports/json.hpp"

namespace aggcheck::reports {

/// The distortion at a few sizes, who is to blame, and the base's marginals. Each part opens with
/// an empty line.
[[nodiscard]] std::string harm_text(const Findings& findings);

/// Whether the tolerance, and not the exact verdict, is the answer.
[[nodiscard]] bool rests_on_tolerance(const Findings& findings);

// The findings of the rest have a tolerance.

/// "within-tolerance", "not-dependent" or "undecided".
[[nodiscard]] std::string tolerance_word(const Findings& findings);
/// What that word means, as a sentence that starts in lower case.
[[nodiscard]] std::string tolerance_sentence(const Findings& findings);
/// The bounds, and what to try if they settle nothing.
[[nodiscard]] std::string tolerance_text(const Findings& findings);
/// The sentence that replaces the exact match where the tolerance covers it, or else follows it.
[[nodiscard]] std::string near_match_sentence(const Findings& findings);

/// Adds the fields of the harm, and those of the tolerance if there is one.
void add_harm(Json& json, const Findings& findings);

}  // namespace aggcheck::reports
