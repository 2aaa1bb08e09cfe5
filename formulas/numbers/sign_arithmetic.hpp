// The signs that a result can have, given those of its operands.
#pragma once

#include "formulas/numbers/signs.hpp"

namespace aggcheck::numbers {

[[nodiscard]] inline Signs operator*(const Signs& left, const Signs& right) {
  return {(left.negative && right.positive) || (left.positive && right.negative),
          left.zero || right.zero,
          (left.negative && right.negative) || (left.positive && right.positive)};
}

[[nodiscard]] inline Signs operator+(const Signs& left, const Signs& right) {
  const bool may_cancel = (left * right).negative;
  return {left.negative || right.negative, may_cancel || (left.zero && right.zero),
          left.positive || right.positive};
}

}  // namespace aggcheck::numbers
