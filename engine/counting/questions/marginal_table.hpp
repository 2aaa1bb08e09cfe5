// The marginals of ground atoms at a list of sizes.
#pragma once

#include "engine/counting/bayes_nets/net_marginal.hpp"
#include "engine/counting/questions/subject.hpp"

namespace aggcheck {

struct MarginalRow {
  /// Why there is no probability. `no_world` is proved: the total weight is a sum of positive
  /// terms, and has none at these sizes.
  enum class Gap { none, too_small, no_world, undecided };

  Sizes sizes;
  std::optional<ExactOrBall> probability;
  Gap gap = Gap::none;
  std::optional<ExactOrBall> partition;
};

/// All that is known about one ground atom.
struct MarginalSeries {
  std::string atom;
  /// The sizes that have room for it.
  Box within;
  std::vector<MarginalForm> closed_form;
  std::optional<ExactOrBall> class_level;
  std::vector<MarginalRow> rows;
  /// Of a net at a single size.
  std::vector<ParentRow> parents;
};

struct MarginalTable {
  Vocabulary vocabulary;
  /// There is at least one.
  std::vector<MarginalSeries> series;
  /// The limit at which the rows end.
  std::optional<BudgetExceeded> limit;

  /// Whether a world is possible at one of the sizes; `undecided` if the table is unfinished.
  [[nodiscard]] Answer has_values() const;
};

/// Each row takes a share of `overall`.
[[nodiscard]] MarginalTable marginal_table(const Subject& subject,
                                           const std::vector<Query>& queries,
                                           const std::vector<Sizes>& sizes, bool with_partition,
                                           Budget& overall);

}  // namespace aggcheck
