#include "proofs/kernel/weighing.hpp"

#include "proofs/kernel/groundings.hpp"

namespace aggcheck::proofs {
namespace {

Function inhabited(const UnaryForm& form, Space& space) {
  std::map<DomainId, std::vector<AxisId>> types;
  for (AxisId axis = 0; axis < space.axes.size(); ++axis) {
    const std::optional<DomainId> domain = space.axes[axis].domain;
    if (domain) {
      types[*domain].push_back(axis);
    }
  }
  Function result = space.one();
  for (const auto& [domain, axes] : types) {
    const Population& population = form.vocabulary.populations[domain];
    result = result * space.at_least(axes, least_size(population) - population.named.size());
  }
  return result;
}

/// The weights of each number of groundings.
using Weighted = std::map<Function, std::vector<Real>>;

Function weighted_sum(const Weighted& weights, Space& space) {
  std::vector<Function> terms;
  terms.reserve(weights.size());
  for (const auto& [count, its_weights] : weights) {
    terms.push_back(space.of(linear({}, sum(its_weights))) * count);
  }
  return space.sum(std::move(terms));
}

}  // namespace

Weighing weigh(const Problem& problem, Budget& budget) {
  UnaryForm form = unary_form(problem, budget);
  auto owned = std::make_unique<Space>(axes_of(form, budget), budget);
  Space& space = *owned;
  Groundings groundings(form.graph, space);
  std::map<Factor::Use, std::vector<Function>> unbroken;
  std::map<Factor::Use, Weighted> weights;
  std::map<std::size_t, Weighted> of_counts;
  std::size_t degree = 0;
  for (const Factor& factor : form.factors) {
    if (factor.weight) {
      degree = std::max(degree, factor.variables.size());
      const bool is_counted = factor.use == Factor::Use::counted;
      Weighted& terms = is_counted ? of_counts[factor.count] : weights[factor.use];
      terms[groundings.count(factor.formula, factor.variables)].push_back(*factor.weight);
    } else {
      unbroken[factor.use].push_back(groundings.none(!factor.formula, factor.variables));
    }
  }
  std::map<std::size_t, Function> counts;
  for (const auto& [position, terms] : of_counts) {
    counts.emplace(position, weighted_sum(terms, space));
  }
  return {.space = std::move(owned),
          .axis_names = axis_names(form, space.axes),
          .degree = degree,
          .log_u = weighted_sum(weights[Factor::Use::weighed], space),
          .possible = space.product(unbroken[Factor::Use::weighed]),
          .given = space.product(unbroken[Factor::Use::given]) * inhabited(form, space),
          .required = space.product(unbroken[Factor::Use::required]),
          .log_reference = weighted_sum(weights[Factor::Use::reference], space),
          .possible_reference = space.product(unbroken[Factor::Use::reference]),
          .counts = std::move(counts),
          .has_varied_properties = has_varied_properties(form)};
}

}  // namespace aggcheck::proofs
