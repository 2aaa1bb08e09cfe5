// Formulas built from their parts.
#pragma once

#include <cstdint>
#include <vector>

#include "formulas/syntax/model.hpp"

namespace aggcheck {

[[nodiscard]] Formula negated(Formula operand);
/// The negation, without doubling one.
[[nodiscard]] Formula opposite(Formula formula);
/// A conjunction or disjunction of at least one operand; a lone operand stands for itself.
[[nodiscard]] Formula joined(Formula::Kind kind, std::vector<Formula> operands);
[[nodiscard]] Formula joined(Formula::Kind kind, Formula left, Formula right);
[[nodiscard]] Formula quantified(Formula::Kind kind, Argument variable, Formula body,
                                 std::uint64_t bound = 0);

}  // namespace aggcheck
