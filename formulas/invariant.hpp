// Assertions that stay on in every build: a broken one must end as `undecided`, never as a verdict.
#pragma once

#include <stdexcept>

namespace aggcheck {

/// `statement` says what must hold. It is for faults of the program, never of the input.
inline void invariant(bool holds, const char* statement) {
  if (!holds) {
    throw std::logic_error(statement);
  }
}

}  // namespace aggcheck
