// The probabilities of ground atoms or closed formulas at a list of sizes.
#pragma once

#include "engine/counting/bayes_nets/net_marginal.hpp"
#include "engine/counting/bayes_nets/parent_rows.hpp"
#include "engine/counting/questions/inquiry.hpp"
#include "engine/counting/questions/subject.hpp"
#include "engine/verdicts/deciding/search.hpp"

namespace aggcheck {

struct MarginalRow {
  /// Why there is no probability. `no_world` is proved: the total weight is a sum of positive
  /// terms, and has none at these sizes among the worlds that meet the conditions.
  enum class Gap { none, too_small, no_world, undecided };

  Sizes sizes;
  std::optional<ExactOrBall> probability;
  Gap gap = Gap::none;
  std::optional<ExactOrBall> partition;
};

/// All that is known about one ground atom, or one closed formula.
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

/// What the probabilities are conditioned on.
struct Conditioning {
  std::vector<std::string> given;
  /// The name of the file.
  std::optional<std::string> evidence;
  /// How many atoms it says are true or false.
  std::size_t known_atoms = 0;
  std::vector<std::string> closed;

  [[nodiscard]] bool empty() const { return given.empty() && !evidence; }
};

struct MarginalTable {
  enum class SizeOrigin { asked, members, least };

  Vocabulary vocabulary;
  Conditioning conditioning;
  /// For each population.
  std::vector<SizeOrigin> size_origins;
  /// There is at least one.
  std::vector<MarginalSeries> series;
  /// The limit at which the rows end.
  std::optional<BudgetExceeded> limit;

  /// Whether a world is possible at one of the sizes; `undecided` if the table is unfinished.
  [[nodiscard]] Answer has_values() const;
};

/// Without `asked` sizes, it has the inquiry's usual ones. Each row takes a share of `overall`.
[[nodiscard]] MarginalTable marginal_table(const Subject& subject, const Inquiry& inquiry,
                                           const std::optional<std::vector<Sizes>>& asked,
                                           bool with_partition, Budget& overall,
                                           const Progress& progress = {});

}  // namespace aggcheck
