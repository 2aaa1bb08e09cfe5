// Counting through the cells of the pipeline. It serves quantifiers that count, and unary formulas
// with many variables.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "engine/counting/counter/members.hpp"
#include "engine/counting/counter/quantity.hpp"
#include "engine/counting/marginals/total_weight.hpp"

namespace aggcheck {

/// It keeps the cells of each problem, which serve for all sizes.
class CellRule {
 public:
  explicit CellRule(std::shared_ptr<FormulaGraph> graph) : graph_(std::move(graph)) {}

  /// The mean weight of a world. Nothing if the part has no cells, or too many.
  [[nodiscard]] std::optional<Quantity> mean(const NamedPart& part,
                                             const std::vector<Relation>& relations,
                                             const Sizes& sizes, long precision, Budget& budget);

 private:
  using FactorKey = std::tuple<Node, std::vector<Term>, std::optional<Real>>;
  using Key = std::pair<std::vector<FactorKey>, std::vector<std::pair<std::size_t, bool>>>;

  const TotalWeight* total_of(const Problem& problem, Budget& budget);

  std::shared_ptr<FormulaGraph> graph_;
  std::map<Key, std::optional<TotalWeight>> totals_;
};

}  // namespace aggcheck
