// From a derivation to a certificate that aggcheck-verify can check.
#pragma once

#include <string>

#include "engine/verdicts/deciding/verdict.hpp"

namespace aggcheck {

/// The certificate as JSON. The verdict must not be undecided. Throws BudgetExceeded when the
/// budget ends or the text would be too long for the checker.
[[nodiscard]] std::string certificate_of(const PosedQuestion& posed, const Verdict& verdict,
                                         Budget& budget);

}  // namespace aggcheck
