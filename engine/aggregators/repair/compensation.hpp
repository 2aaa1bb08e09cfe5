// Soft formulas over the parents alone that cancel a side effect. They leave the children's
// conditional distribution as it is, because they multiply all values of the children alike.
#pragma once

#include <string>
#include <vector>

#include "formulas/budget.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

struct Compensation {
  /// False proves nothing: other formulas might do it.
  bool found = true;
  std::vector<Statement> formulas;
  /// For each, a formula with a summed predicate that would add no grounding to it.
  std::vector<Formula> about_child;
  /// Unless they are found: why, as a sentence without a final stop.
  std::string reason;
};

/// For a part of the question's problem, as formulas that can stand in the question's file.
[[nodiscard]] Compensation compensation_for(const Problem& part, const PosedQuestion& posed,
                                            Budget& budget);

}  // namespace aggcheck
