// From formulas with quantifiers to the problem that the rules rewrite.
#pragma once

#include <memory>

#include "engine/counting/counter/lifted.hpp"
#include "engine/counting/counter/members.hpp"

namespace aggcheck {

struct LiftedForm {
  LiftedProblem problem;
  /// The atoms of the new predicates. Each one halves the mean.
  Integer added_atoms;
};

/// Throws OutsideFragment for a quantifier that counts unnamed individuals.
[[nodiscard]] LiftedForm lifted_form(const NamedPart& part, const Sizes& sizes,
                                     const std::shared_ptr<FormulaGraph>& graph, Budget& budget);

}  // namespace aggcheck
