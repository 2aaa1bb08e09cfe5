// Finds the atoms that are the values of one variable, as those of a functional argument are.
#pragma once

#include "engine/counting/counter/elimination_form.hpp"

namespace aggcheck::propositional {

/// The hard pieces imply that at most one of these atoms holds.
struct Alternatives {
  std::vector<PredicateId> atoms;
  /// They imply too that one does.
  bool exhaustive = false;
};

/// No atom is in two of the results. No hard piece may be a conjunction.
[[nodiscard]] std::vector<Alternatives> alternatives_in(const FormulaGraph& graph,
                                                        const std::vector<Piece>& pieces,
                                                        Budget& budget);

}  // namespace aggcheck::propositional
