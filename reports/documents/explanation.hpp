// A verdict as a worked proof.
#pragma once

#include "engine/verdicts/deciding/verdict.hpp"
#include "reports/documents/document.hpp"

namespace aggcheck::reports {

/// Shows what the verdict holds, and decides nothing. A section that the budget does not reach
/// says so.
[[nodiscard]] Document explanation(const PosedQuestion& posed, const Verdict& verdict,
                                   bool with_pictures, Budget& budget);

/// The verdict alone, with a proof of about half a page. Throws BudgetExceeded if it is undecided
/// or has no such proof.
[[nodiscard]] Proposition short_explanation(const PosedQuestion& posed, const Outcome& outcome,
                                            Budget& budget);

/// What a whole explanation in LaTeX opens with. Where there is no short proof, it points to the
/// long one. Nothing if the verdict is undecided, or the model too long to state.
[[nodiscard]] std::optional<Proposition> opening_proposition(const PosedQuestion& posed,
                                                             const Outcome& outcome,
                                                             Budget& budget);

}  // namespace aggcheck::reports
