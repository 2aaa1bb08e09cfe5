// Names that another tool can take.
#pragma once

#include <vector>

#include "formulas/syntax/dialect.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// The model with other names for the predicates, domains and constants that the dialect's tool
/// would refuse or misread. Different things keep different names. Adds a note on each kind.
[[nodiscard]] Model renamed_for(const Dialect& dialect, Model model,
                                std::vector<Diagnostic>& notes);

}  // namespace aggcheck
