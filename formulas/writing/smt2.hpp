// A question about two formulas, for another prover.
#pragma once

#include <string>

#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// An SMT-LIB 2 script that is `unsat` exactly when the model's first two formulas are equivalent.
/// It is made from the syntax trees alone. Throws BudgetExceeded for a count too large to spell
/// out.
[[nodiscard]] std::string equivalence_as_smt2(const Model& model);

}  // namespace aggcheck
