// That a function changes with the sizes and the held atoms alone.
#pragma once

#include "proofs/kernel/cells.hpp"

namespace aggcheck::proofs {

/// Throws Rejection unless any two points of `whole` have the same value if they agree on the held
/// propositions and on the size of each group. Points with the empty form are left out; the value
/// must be zero at no other. `name` is what a rejection calls the function.
void require_constant(Function function, const Cell& whole, const std::string& name);

}  // namespace aggcheck::proofs
