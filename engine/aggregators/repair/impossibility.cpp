#include "engine/aggregators/repair/impossibility.hpp"

#include <algorithm>

#include "engine/algebra/affordable.hpp"
#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/evaluation/factors.hpp"

namespace aggcheck {
namespace {

/// The identity lemma speaks of unbounded counts only, so the others take their least values.
bool varies_with_split(const Polynomial& log_odds, Box cell, const Axes& axes, Budget& budget) {
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (cell[axis].bounded() || !axes[axis].domain) {
      cell[axis].high = cell[axis].low;
    }
  }
  const ClosedForm form(pin(log_odds, cell));
  return vanishes(form - pin(along_edge(form, cell, axes, budget).second, cell), budget) ==
         Answer::no;
}

bool has_unsaturated_cell(const ProductForm& product, AxisId child, Budget& budget) {
  using Log = std::optional<Polynomial>;
  const auto divide = [](const Log& off, const Log& on) {
    return off && on ? Log(*on - *off) : std::nullopt;
  };
  const Piecewise<Log> odds = combine(product.log_u.restricted(child, 0, budget),
                                      product.log_u.restricted(child, 1, budget), divide, budget);
  const Piecewise<std::optional<Log>> allowed = only_where(product.given, odds, budget);
  bool found = false;
  const auto visit = [&](const Box& cell, Diagram::Label label) {
    const Log log_odds = allowed.value(label).value_or(std::nullopt);
    found = found || (log_odds && varies_with_split(*log_odds, cell, product.axes, budget));
  };
  for_each_cell(allowed.diagram(), all_parents(product.axes), visit, budget);
  return found;
}

}  // namespace

bool is_unsaturated(const PosedQuestion& posed, Budget& budget) {
  const std::vector<Relation>& relations = posed.problem.vocabulary.relations;
  const auto child = std::ranges::find(relations, Role::summed, &Relation::role);
  if (posed.children.size() != 1 || !posed.hidden.empty() || !posed.small_sizes.empty()) {
    return false;
  }
  Problem problem = posed.problem;
  for (const DomainId domain : child->domains) {
    if (problem.vocabulary.populations[domain].named.size() > 1) {
      return false;
    }
    problem = close_population(std::move(problem), domain, 1);
  }
  problem.observed = {static_cast<PredicateId>(child - relations.begin())};
  const auto search = [&](Budget& share) {
    const ProductForm product = product_form(problem, share);
    return has_unsaturated_cell(product, child_axes(product, posed).at(0), share);
  };
  return if_affordable(budget, unbounded, search).value_or(false);
}

}  // namespace aggcheck
