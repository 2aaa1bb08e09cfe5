#include "engine/verdicts/explanation/illustrations.hpp"

#include <algorithm>

namespace aggcheck {

std::vector<GrowthComparison> telling_comparisons(const Analysis& analysis, std::size_t most_cells,
                                                  Budget& budget) {
  constexpr std::size_t most_comparisons = 3;
  std::vector<GrowthComparison> comparisons;
  const std::vector<AcceptedCell>& accepted = analysis.constancy.accepted;
  for (std::size_t position = 0; position < std::min(accepted.size(), most_cells); ++position) {
    if (auto comparison = compare_growth(analysis, accepted[position].box, budget)) {
      comparisons.push_back(std::move(*comparison));
    }
  }
  std::ranges::stable_sort(comparisons, std::greater(), [](const GrowthComparison& comparison) {
    return comparison.growing.size();
  });
  const bool has_one_class = std::ranges::all_of(
      comparisons, [](const GrowthComparison& each) { return each.classes.size() == 1; });
  comparisons.resize(std::min(comparisons.size(), has_one_class ? 1 : most_comparisons));
  return comparisons;
}

std::optional<Real> constant_value(const Analysis& analysis) {
  const std::vector<AcceptedCell>& accepted = analysis.constancy.accepted;
  const Real value = evaluate(accepted.front().form, corner(accepted.front().box));
  const auto same = std::ranges::count(accepted, ClosedForm(value), &AcceptedCell::form);
  return same == std::ssize(accepted) ? std::optional(value) : std::nullopt;
}

Excerpt<Box> cells_for_both_values(const ProductForm& product, std::size_t most, Budget& budget) {
  const auto& log_u = product.log_u;
  const auto pair_up = [](const auto& off, const auto& on) { return std::pair(off, on); };
  const auto pairs = combine(log_u.restricted(child_axis, 0, budget),
                             log_u.restricted(child_axis, 1, budget), pair_up, budget);
  return cells_of(pairs.diagram(), all_parents(product.axes), product, most, budget);
}

Piecewise<Odds> odds_everywhere(ProductForm product, Budget& budget) {
  product.given = always();
  return odds_of(product, budget);
}

Odds odds_on(const Piecewise<Odds>& function, const Box& cell) {
  Odds odds = function.at(corner(cell));
  odds.log = pin(odds.log, cell);
  return odds;
}

std::optional<Real> constant_probability(const Odds& odds) {
  if (!odds.log.is_constant()) {
    return std::nullopt;
  }
  const Real ratio = exp(odds.log.constant_term());
  return simplify(ratio / (ratio + 1));
}

}  // namespace aggcheck
