// Summing children out one by one. A child whose own formulas leave a function of the sizes can be
// removed with them, and that may free the children that it was built on.
#pragma once

#include "engine/verdicts/deciding/derivation.hpp"
#include "engine/verdicts/deciding/predicate_graph.hpp"

namespace aggcheck {

struct Elimination {
  /// In the order in which they were summed out, each with its proof.
  std::vector<Part> parts;
  std::vector<Step> proofs;
  /// What is left, with every given factor. It always claims something.
  Part rest;
};

[[nodiscard]] Elimination eliminate_children(const Problem& problem, const PredicateGraph& graph,
                                             Budget& budget);

}  // namespace aggcheck
