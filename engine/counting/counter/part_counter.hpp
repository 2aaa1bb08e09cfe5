// Chooses how to count one part: by the lifted rules or by cells, with ever more populations
// grounded.
#pragma once

#include "engine/counting/counter/cells.hpp"
#include "engine/counting/counter/rules.hpp"

namespace aggcheck {

class PartCounter {
 public:
  PartCounter(const std::shared_ptr<FormulaGraph>& graph, Progress progress)
      : graph_(graph), rules_(*graph, std::move(progress)), cells_(graph) {}

  /// The mean weight of a world. Out of reach, it throws BudgetExceeded, which names the formula in
  /// the way and a size that would work.
  [[nodiscard]] Quantity mean(const CountedPart& part, const Vocabulary& vocabulary,
                              const Sizes& sizes, long precision, Budget& budget);

 private:
  class Attempts;

  std::shared_ptr<FormulaGraph> graph_;
  Rules rules_;
  CellRule cells_;
};

}  // namespace aggcheck
