// A problem at one size, as formulas over ground atoms.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "formulas/logic/unary_form.hpp"

namespace aggcheck {

struct GroundProblem {
  /// It may grow, as atoms get values.
  FormulaGraph graph;
  /// They have no variables and no quantifiers.
  std::vector<Factor> factors;
  /// Those that the factors mention. In the graph, atom number i has predicate i and no arguments.
  std::vector<Feature> atoms;

  /// The numbers of a formula's atoms.
  [[nodiscard]] std::vector<std::uint32_t> atoms_in(Node formula, Budget& budget) const;
};

/// Throws OutsideFragment if a variable or a weight is left to an open population.
[[nodiscard]] GroundProblem ground_problem(const Problem& problem, Budget& budget);

}  // namespace aggcheck
