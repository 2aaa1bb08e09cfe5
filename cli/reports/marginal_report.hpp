// The results of `marginal`, as text, CSV, JSON and a picture.
#pragma once

#include "cli/reports/amounts.hpp"
#include "engine/counting/bayes_nets/net_marginal.hpp"

namespace aggcheck::cli {

struct MarginalRow {
  Sizes sizes;
  std::optional<Amount> probability;
  /// Why there is no probability.
  std::string note;
  std::optional<Amount> partition;
};

/// All that is reported about one ground atom.
struct MarginalSeries {
  std::string atom;
  std::vector<std::string> closed_form;
  std::optional<Amount> class_level;
  std::vector<MarginalRow> rows;
  /// Of a net at a single size.
  std::vector<ParentRow> parents;
};

struct MarginalReport {
  Vocabulary vocabulary;
  std::vector<MarginalSeries> series;
  /// The limit at which the rows end.
  std::optional<LimitReached> limit;
};

[[nodiscard]] std::string marginal_text(const MarginalReport& report);
[[nodiscard]] std::string marginal_csv(const MarginalReport& report);
[[nodiscard]] Json marginal_json(const MarginalReport& report);

/// The probabilities against the size of one population, with the class-level lines.
[[nodiscard]] std::string marginal_svg(const MarginalReport& report, DomainId along);

}  // namespace aggcheck::cli
