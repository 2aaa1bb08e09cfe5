// A size in a weight is the number of named members plus the sizes of the population's groups.
#pragma once

#include "proofs/kernel/cells.hpp"

namespace aggcheck::proofs {

/// The form with the same values wherever each group's size, which its first axis stands for, lies
/// in that axis's side. A size with one value is replaced by it; for any other, one group's size is
/// replaced by what the rest leave of it.
[[nodiscard]] Form with_tied_sizes(const Form& form, const Cell& sizes, Space& space);

}  // namespace aggcheck::proofs
