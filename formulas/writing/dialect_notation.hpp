// How other tools spell connectives, quantifiers and variables.
#pragma once

#include "formulas/syntax/dialect.hpp"
#include "formulas/writing/notation.hpp"

namespace aggcheck {

[[nodiscard]] Notation notation_of(const Dialect& dialect);

}  // namespace aggcheck
