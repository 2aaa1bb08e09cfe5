// A size in a weight is no free symbol: it is the named members plus the counts.
#pragma once

#include "engine/algebra/closed_form.hpp"

namespace aggcheck {

/// A form with the same values on the box, in which sizes and counts no longer determine each
/// other. A size that is the same throughout becomes its number. For any other, one count becomes
/// the size less the rest. If the result cancels, the form is zero on the box; if not, that proves
/// nothing while a size is left in it.
[[nodiscard]] ClosedForm tied(ClosedForm form, const Box& box, const Axes& axes, Budget& budget);

}  // namespace aggcheck
