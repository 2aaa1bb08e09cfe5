// The sections of an explanation that speak of one analysis.
#pragma once

#include "engine/verdicts/deciding/verdict.hpp"
#include "engine/verdicts/explanation/passes.hpp"
#include "reports/documents/document.hpp"

namespace aggcheck::reports {

/// Longer tables are cut.
inline constexpr std::size_t most_rows = 24;

/// An analysis, with the names under which its sections show it.
struct ShownAnalysis {
  explicit ShownAnalysis(const Analysis& shown)
      : analysis(shown), product(shown.product), names(names_of_counts(shown.product.axes)) {}

  /// The limits of a cell of U, on the propositions and on the counts that have names.
  [[nodiscard]] Text cell(const Box& box, const AxisNames& counts) const;
  /// The same for a cell of g.
  [[nodiscard]] Text cell(Box box) const;
  /// A form with the cell's single values put in.
  [[nodiscard]] static Text form(const ClosedForm& value, const Box& box, const AxisNames& counts);

  /// The table, after a paragraph on the method unless that is known by now.
  [[nodiscard]] Blocks introduced(Text method, Table table) const;

  const Analysis& analysis;
  const ProductForm& product;
  CountNames names;
  /// Its axes are one propositional child, n0 and n1.
  bool one_parent = false;
  /// An earlier subject has explained the method.
  bool brief = false;
};

/// "3 more rows are left out", or nothing.
[[nodiscard]] std::string cut_note(std::uint64_t left_out, bool counted = true);

/// The exact value, and its decimal where that says more.
[[nodiscard]] Text number(const Real& value);

/// "n = n0 + n1", from the names.
[[nodiscard]] Text sum_equation(const std::string& whole, const std::vector<std::string>& parts);

/// "n0, n1 >= bound".
[[nodiscard]] Text both_counts_from(Expression bound);

// In the order of the proof. Each throws BudgetExceeded rather than take long.
[[nodiscard]] Blocks counts_section(const ShownAnalysis& subject, Budget& budget);
[[nodiscard]] Blocks distinct_section(const ShownAnalysis& subject, Budget& budget);
[[nodiscard]] Blocks unquantified_section(const ShownAnalysis& subject, Budget& budget);
[[nodiscard]] Blocks theta_section(const ShownAnalysis& subject, Budget& budget);
[[nodiscard]] Blocks cells_section(const ShownAnalysis& subject, Budget& budget);
[[nodiscard]] Blocks summation_section(const ShownAnalysis& subject, Budget& budget);
[[nodiscard]] Blocks limit_section(const ShownAnalysis& subject, Budget& budget);
[[nodiscard]] Blocks failure_section(const ShownAnalysis& subject, Budget& budget);
[[nodiscard]] Blocks saturation_section(const Aggregator& aggregator, Budget& budget);

}  // namespace aggcheck::reports
