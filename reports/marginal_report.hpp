// The results of `marginal`, as text, CSV, JSON and a picture.
#pragma once

#include "engine/counting/questions/marginal_table.hpp"
#include "reports/numbers.hpp"

namespace aggcheck::reports {

/// For sizes that lie below `within`.
[[nodiscard]] std::string too_small_text(const Sizes& sizes, const Box& within,
                                         const Vocabulary& vocabulary);

/// Such as `P(Smokes(Bob) | Smokes(Anna))`.
[[nodiscard]] std::string probability_name(const MarginalSeries& series,
                                           const Conditioning& conditioning);
[[nodiscard]] std::string impossibility_text(const Conditioning& conditioning);

[[nodiscard]] std::string marginal_report(const MarginalTable& report, const Style& style);
[[nodiscard]] std::string marginal_csv(const MarginalTable& report);

/// The probabilities against the size of one population, with the class-level lines.
[[nodiscard]] std::string marginal_svg(const MarginalTable& report, DomainId along);

}  // namespace aggcheck::reports
