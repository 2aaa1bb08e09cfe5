// A verdict as a worked proof.
#pragma once

#include "engine/verdicts/deciding/verdict.hpp"
#include "reports/documents/document.hpp"

namespace aggcheck::reports {

/// Shows what the verdict holds, and decides nothing. A section that the budget does not reach
/// says so.
[[nodiscard]] Document explanation(const PosedQuestion& posed, const Verdict& verdict,
                                   bool with_pictures, Budget& budget);

}  // namespace aggcheck::reports
