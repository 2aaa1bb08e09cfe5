// From g to the verdict, and the aggregator.

#include <algorithm>

#include "engine/verdicts/deciding/derivation.hpp"
#include "engine/verdicts/explanation/illustrations.hpp"
#include "engine/verdicts/explanation/summands.hpp"
#include "formulas/syntax/expression_builders.hpp"
#include "reports/documents/sections.hpp"
#include "reports/phrases.hpp"

namespace aggcheck::reports {
namespace {

Text growth_of(const ShownAnalysis& subject, const GrowthClass& growth) {
  return math(to_expression(exponential(growth.exponent), subject.names.parents));
}

Text path_of(const ShownAnalysis& subject, const GrowthComparison& comparison) {
  std::vector<Text> counts;
  counts.reserve(comparison.growing.size());
  for (const AxisId axis : comparison.growing) {
    counts.push_back(symbol(subject.names.parents[axis]));
  }
  if (counts.size() <= 2) {
    return prose(counts.size() == 1 ? "{} grow" : "{} grow like a high power of {}", counts);
  }
  return prose("each of {} grow like a high power of the next", {join(counts)});
}

Table classes_table(const ShownAnalysis& subject, const GrowthComparison& comparison) {
  const std::size_t shown = std::min(comparison.classes.size(), most_rows);
  Table table{.header = {words("Class"), prose("Coefficient in $g$"), words("In the reference"),
                         words("Difference")},
              .note = cut_note(comparison.classes.size() - shown)};
  for (std::size_t position = 0; position < shown; ++position) {
    const GrowthClass& growth = comparison.classes[position];
    const std::string fate = growth.cancels == Answer::yes  ? "cancels"
                             : growth.cancels == Answer::no ? "remains"
                                                            : "not settled";
    const bool dominates = comparison.classes.size() > 1 && comparison.dominant == position;
    table.rows.push_back({growth_of(subject, growth),
                          math(to_expression(growth.in_cell, subject.names.parents)),
                          math(to_expression(growth.in_reference, subject.names.parents)),
                          words(dominates ? "dominates, and " + fate : fate)});
  }
  return table;
}

void add_comparison(Blocks& blocks, const ShownAnalysis& subject,
                    const GrowthComparison& comparison) {
  const AxisNames& names = subject.names.parents;
  const Expression of_size = to_expression(comparison.of_size, subject.names.sizes);
  const Expression reference = to_expression(comparison.reference, names);
  blocks.emplace_back(Paragraph{prose(
      "Take the cell ({}), where $g$ is {} and the reference is {}. Let {}:",
      {subject.cell(comparison.slice), math(to_expression(comparison.form, names)),
       math(to_string(of_size) == to_string(reference) ? reference
                                                       : build::infix("=", {of_size, reference})),
       path_of(subject, comparison)})});
  blocks.emplace_back(classes_table(subject, comparison));
}

Text lemma(const ShownAnalysis& subject) {
  if (subject.brief) {
    return words("Unbounded cells are compared class by class.");
  }
  return words(
      "On an unbounded cell, put the terms that have the same exponential factor in one class. "
      "Along a suitable path to infinity one class outgrows all the others, so two forms can agree "
      "only if that class cancels; then the next must cancel, and so on. Two forms are therefore "
      "equal on the whole cell exactly when they are equal class by class.");
}

Table accepted_table(const ShownAnalysis& subject) {
  const std::vector<AcceptedCell>& accepted = subject.analysis.constancy.accepted;
  const std::size_t shown = std::min(accepted.size(), most_rows);
  Table table{.header = {words("Cell"), symbol("g"), words("By size")},
              .note = cut_note(accepted.size() - shown)};
  for (std::size_t position = 0; position < shown; ++position) {
    const AcceptedCell& cell = accepted[position];
    table.rows.push_back({subject.cell(cell.box),
                          math(to_expression(cell.form, subject.names.parents)),
                          math(to_expression(cell.of_size, subject.names.sizes))});
  }
  return table;
}

Text probability_on(const Piecewise<Odds>& function, const Box& cell) {
  const Odds odds = odds_on(function, cell);
  return odds.kind == Odds::Kind::undefined
             ? prose("undefined, as {}",
                     {math(build::infix("=", {build::name("g"), build::numeral(0)}))})
             : math(probability_expression(odds));
}

Text split_with_odds(const ShownAnalysis& subject, const Aggregator& aggregator,
                     const Point& point) {
  return prose("{} at {}",
               {probability_on(aggregator.odds, box_at(point)), subject.cell(box_at(point))});
}

Text saturation_of(const ShownAnalysis& subject, const Aggregator& aggregator) {
  const Saturation& found = aggregator.saturation;
  const Text contrast =
      found.witnesses.size() != 2
          ? Text()
          : prose("{}, but {}", {split_with_odds(subject, aggregator, found.witnesses[0]),
                                 split_with_odds(subject, aggregator, found.witnesses[1])});
  if (found.saturated == Answer::no) {
    return prose(
        "The aggregator is not saturated: beyond every threshold its log-odds is a "
        "polynomial that is no function of $n$ alone. It is {}.",
        {contrast});
  }
  if (!found.least) {
    return words("The least saturation could not be settled.");
  }
  if (*found.least == 0) {
    return prose(
        "The aggregator is 0-saturated: at each size it is the same for all splits, so the "
        "child does not depend on its parents.");
  }
  return prose(
      "The aggregator is {}-saturated: at each size it is the same for all splits with {}. "
      "No smaller bound will do, since it is {}.",
      {words(std::to_string(*found.least)), both_counts_from(build::numeral(*found.least)),
       contrast});
}

}  // namespace

Blocks limit_section(const ShownAnalysis& subject, Budget& budget) {
  if (subject.analysis.constancy.accepted.empty()) {
    return {Paragraph{words("The given formulas allow no world, so there is nothing to compare.")}};
  }
  const Text worlds = words(
      has_givens(subject.product) ? "every world that the given formulas allow" : "every world");
  if (const std::optional<Real> value = constant_value(subject.analysis)) {
    return {Paragraph{prose("No term grows: $g$ is the positive constant {} on {}, at every size.",
                            {math(to_expression(*value)), worlds})}};
  }
  Blocks blocks{Paragraph{prose(
                    "$g$ is positive on {}. It remains to show that it depends on the "
                    "sizes alone. Along one edge of each cell, $g$ gives a function of the sizes. "
                    "The whole cell must follow that function, and cells that share a size must "
                    "agree on it.",
                    {worlds})},
                accepted_table(subject)};
  if (has_sizes(subject.product.axes)) {
    blocks.emplace_back(Paragraph{words(
        "A size in a weight is the sum of its population's counts. With one count written as the "
        "size less the others, all terms of these comparisons cancel, so they hold at every "
        "size.")});
    return blocks;
  }
  const std::vector<GrowthComparison> comparisons =
      telling_comparisons(subject.analysis, most_rows, budget);
  if (comparisons.empty()) {
    blocks.emplace_back(Paragraph{words("These finitely many exact comparisons all hold.")});
    return blocks;
  }
  blocks.emplace_back(Paragraph{
      prose("Small sizes are finitely many exact comparisons. {} The reference is the common "
            "function of the sizes, written in the cell's own counts.",
            {lemma(subject)})});
  for (const GrowthComparison& comparison : comparisons) {
    add_comparison(blocks, subject, comparison);
  }
  blocks.emplace_back(Paragraph{prose(
      "Every class cancels, here and on all other cells. So $g$ depends on the sizes alone.")});
  return blocks;
}

Blocks failure_section(const ShownAnalysis& subject, Budget& budget) {
  const Violation& violation = *subject.analysis.violation;
  Table table{.header = {words("World"), symbol("g")}};
  for (const Point& point : violation.points) {
    table.rows.push_back(
        {subject.cell(box_at(point)), number(simplify(g_at(subject.analysis, point)))});
  }
  if (violation.fault != Fault::side_effect) {
    return {Paragraph{prose("The model without the addition allows this world, but $g$ is zero "
                            "there: the added formulas make it impossible.")},
            table};
  }
  Blocks blocks{
      Paragraph{prose("The cells are compared in order of size. These two worlds have the "
                      "same sizes but different values of $g$, so the addition changes "
                      "their odds against each other.")},
      table};
  if (has_sizes(subject.product.axes)) {
    return blocks;
  }
  const std::optional<GrowthComparison> lasting = lasting_difference(subject.analysis, budget);
  if (!lasting) {
    return blocks;
  }
  blocks.emplace_back(Paragraph{
      prose("The fault is not confined to small sizes. {} The reference is $g$ along an edge, as a "
            "function of the sizes.",
            {lemma(subject)})});
  add_comparison(blocks, subject, *lasting);
  const std::optional<std::size_t> fastest = lasting->dominant_remainder;
  blocks.emplace_back(Paragraph{
      fastest && lasting->classes[*fastest].cancels == Answer::no
          ? prose("The class of {} is the fastest that remains, and no slower one can make up for "
                  "it.",
                  {growth_of(subject, lasting->classes[*fastest])})
          : words("A class remains, so the two forms differ at arbitrarily large sizes.")});
  return blocks;
}

Blocks saturation_section(const Aggregator& aggregator, Budget& budget) {
  const ShownAnalysis subject(*aggregator.analysis);
  const Piecewise<Odds> odds = odds_everywhere(subject.product, budget);
  const Excerpt<Box> cells = cells_of(odds.diagram(), all_parents(subject.product.axes),
                                      subject.product, most_rows, budget);
  const Text child = logic(example_of(subject.product, child_axis, true));
  Table table{.header = {words("Cell"), prose("Probability of {}", {child})},
              .note = cut_note(cells.left_out, cells.counted)};
  for (const Box& cell : cells.items) {
    table.rows.push_back({subject.cell(cell), probability_on(odds, cell)});
  }
  return {Paragraph{prose("The aggregator is {}, the probability of {} given its parents.",
                          {math(build::quotient(build::name("U_1"), build::name("g"))), child})},
          table, Paragraph{saturation_of(subject, aggregator)}};
}

}  // namespace aggcheck::reports
