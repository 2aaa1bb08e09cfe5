// Whether Coq's `ByCells` applies to a goal, and would end in reasonable time.
#pragma once

#include "engine/coq/goal.hpp"

namespace aggcheck::coq {

/// Throws NotCovered if an atom relates two individuals without a name, or if the formulas tell too
/// many things apart. With `abstracted`, a quantified formula over the parents counts as an atom.
void require_cells(const Claim& claim, const Goal& goal, bool abstracted);

}  // namespace aggcheck::coq
