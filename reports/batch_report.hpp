// Several questions with a line for each: `check` on many files, and `expect`.
#pragma once

#include <array>
#include <memory>
#include <variant>
#include "engine/verdicts/diagnosis/findings.hpp"
#include "formulas/questions/expectations.hpp"
#include "reports/json.hpp"

namespace aggcheck::reports {

/// The findings, or the error in the input or the limit that came first.
using BatchResult = std::variant<Findings, Diagnostic, BudgetExceeded>;

[[nodiscard]] std::string file_report(const std::string& path, const BatchResult& result,
                                      const Style& style);

/// The report of `expect`, which grows entry by entry.
class ExpectationReport {
 public:
  enum class Mark { passed, failed, error, undecided };

  ExpectationReport();
  ~ExpectationReport();

  /// The entry's line of text. JSON keeps the entry for the summary instead.
  [[nodiscard]] std::string add(const Expectation& entry, const BatchResult& result, Mark mark,
                                const Style& style);
  [[nodiscard]] std::string summary(const Style& style) const;

 private:
  std::array<std::size_t, 4> tally_{};
  std::unique_ptr<Json> results_;
};

}  // namespace aggcheck::reports
