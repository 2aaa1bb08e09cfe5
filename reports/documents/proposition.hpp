// A verdict as a proposition with a short proof, which needs nothing else to be understood.
#pragma once

#include "engine/verdicts/deciding/derivation.hpp"
#include "formulas/questions/question.hpp"
#include "reports/documents/document.hpp"

namespace aggcheck::reports {

// The outcome is decided. Each of these throws BudgetExceeded if what it writes would not be short.

/// The model, with a number for each factor of the problem, and what is claimed of it.
[[nodiscard]] Blocks statement_of(const PosedQuestion& posed, const Outcome& outcome);

[[nodiscard]] Blocks short_proof(const PosedQuestion& posed, const Outcome& outcome,
                                 Budget& budget);

}  // namespace aggcheck::reports
