// Variable elimination on predicates. The checker tests the side conditions.
#pragma once

#include <map>
#include <vector>

#include "formulas/logic/problem.hpp"

namespace aggcheck {

/// A problem from which summed predicates go one by one.
class TableSum {
 public:
  TableSum(const Problem& problem, Budget& budget);

  [[nodiscard]] const FormulaGraph& graph() const { return *graph_; }
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] std::vector<Factor> factors_with(PredicateId predicate) const;

  /// Replaces the predicate's factors by a table over their other leaves. Each has one atom of it,
  /// whose arguments are its variables. The predicate is then held, and in no factor.
  void sum_out(PredicateId predicate);

  /// The factors that are left, and then those of the tables.
  [[nodiscard]] Problem problem() const;

 private:
  void add(Factor factor);

  Vocabulary vocabulary_;
  Budget& budget_;
  std::shared_ptr<FormulaGraph> graph_ = std::make_shared<FormulaGraph>();
  std::size_t added_ = 0;
  std::map<std::size_t, Factor> factors_;
  /// For each predicate. Some may have gone.
  std::vector<std::vector<std::size_t>> positions_;
};

}  // namespace aggcheck
