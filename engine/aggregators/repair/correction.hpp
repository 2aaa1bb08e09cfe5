// The factor that would cancel a side effect. Formulas over the parents can supply any product
// form on each cell, so they can cancel g exactly when it is one times a function of the sizes.
#pragma once

#include <optional>
#include <vector>

#include "engine/pipeline/limit_analyzer/constancy.hpp"

namespace aggcheck {

struct CellCorrection {
  Box cell;
  /// The log of the factor, in the counts of parent types.
  Polynomial log_factor;
};

struct Correction {
  /// They cover the points at which g is positive.
  std::vector<CellCorrection> cells;
  /// If present, none was found: on this cell g does not have the form that was tried.
  std::optional<AcceptedCell> obstacle;
};

[[nodiscard]] Correction correction_for(const Piecewise<ClosedForm>& g, const Axes& axes,
                                        Budget& budget);

}  // namespace aggcheck
