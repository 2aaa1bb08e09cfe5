// A classification, for people and for programs.
#pragma once

#include "engine/aggregators/classification/classification.hpp"
#include "engine/aggregators/regression/regression.hpp"
#include "reports/json.hpp"

namespace aggcheck::reports {

/// The names in which every reason about an aggregator speaks.
inline constexpr const char* counts_legend =
    "The aggregator is the child's probability when n1 of its n parents are true and n0 are false.";

[[nodiscard]] Json classification_json(const aggregators::Classification& found);

/// `text` is the aggregator as the user wrote it, and `in_range` whether it is proved a
/// probability.
[[nodiscard]] std::string classification_report(const aggregators::Classification& found,
                                                const std::string& text, bool in_range,
                                                const Style& style);

struct NamedClassification {
  std::string name;
  std::string expression;
  aggregators::Classification found;
};

[[nodiscard]] std::string classification_table(const std::vector<NamedClassification>& rows,
                                               const Style& style);

[[nodiscard]] std::string regression_report(const aggregators::Regression& regression,
                                            const aggregators::Classification& found,
                                            const Style& style);

}  // namespace aggcheck::reports
