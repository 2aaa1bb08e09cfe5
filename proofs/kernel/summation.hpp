// From U to g: the sum over the atoms of the summed predicates.
#pragma once

#include "proofs/kernel/cells.hpp"
#include "proofs/kernel/weighing.hpp"

namespace aggcheck::proofs {

/// All the values of the axes of g. The count of a parent type is on its first axis; its other
/// axes, and the summed propositions, are zero.
[[nodiscard]] Cell parent_counts(const Axes& axes);

/// g on `parent_counts`, but for a factor of two for each summed atom that no formula tests. Its
/// form is empty exactly where it is zero. Throws Rejection if it has no closed form.
[[nodiscard]] Function summed_out(const Weighing& weighing);
[[nodiscard]] Function summed_out(Function log_u, Function possible);

}  // namespace aggcheck::proofs
