#include "engine/pipeline/analysis.hpp"

#include "engine/pipeline/product_form/summation.hpp"

namespace aggcheck {

Analysis analyse(const Problem& problem, Budget& budget) {
  Analysis analysis{.product = product_form(problem, budget)};
  const ProductForm& product = analysis.product;
  const Axes& axes = product.axes;
  analysis.g = sum_out(product, budget);

  const auto is_positive = [](const ClosedForm& form) { return !form.terms().empty(); };
  const Condition positive = where(analysis.g, is_positive, budget);
  const Condition worlds = both(product.given, inside(all_parents(axes)), budget);
  const Condition right_support = agreement(positive, product.required, budget);
  const std::optional<Point> mismatch =
      least_point(both(worlds, negation(right_support, budget), budget), axes);

  const Condition compared = all_of({worlds, positive, product.required}, budget);
  // The size of the mismatch is compared too, so that a report can show a sound world beside it.
  const std::uint64_t below = mismatch ? individuals(axes, *mismatch) + 1 : unbounded;
  analysis.constancy = constancy(only_where(compared, analysis.g, budget), axes, budget, below);
  analysis.holds = mismatch ? Answer::no : analysis.constancy.answer;
  const std::vector<Point>& witnesses = analysis.constancy.witnesses;
  if (!witnesses.empty() && individuals(axes, witnesses[0]) + 1 < below) {
    analysis.violation = {.fault = Fault::side_effect, .points = witnesses};
  } else if (mismatch) {
    const Fault fault = positive.at(*mismatch) == 1 ? Fault::possible : Fault::impossible;
    analysis.violation = {.fault = fault, .points = {*mismatch}};
  }
  if (analysis.violation && analysis.constancy.unsettled) {
    analysis.violation->least =
        *analysis.constancy.unsettled >= individuals(axes, analysis.violation->points[0]);
  }
  return analysis;
}

}  // namespace aggcheck
