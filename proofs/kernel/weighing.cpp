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

}  // namespace

Weighing weigh(const Problem& problem, Budget& budget) {
  UnaryForm form = unary_form(problem, budget);
  auto owned = std::make_unique<Space>(axes_of(form, budget), budget);
  Space& space = *owned;
  Groundings groundings(form.graph, space);
  std::map<Factor::Use, std::vector<Function>> unbroken;
  std::map<Function, std::vector<Real>> weights;
  std::size_t degree = 0;
  for (const Factor& factor : form.factors) {
    if (factor.weight) {
      degree = std::max(degree, factor.variables.size());
      weights[groundings.count(factor.formula, factor.variables)].push_back(*factor.weight);
    } else {
      unbroken[factor.use].push_back(groundings.none(!factor.formula, factor.variables));
    }
  }
  std::vector<Function> terms;
  terms.reserve(weights.size());
  for (const auto& [count, its_weights] : weights) {
    terms.push_back(space.of(linear({}, sum(its_weights))) * count);
  }
  return {.space = std::move(owned),
          .axis_names = axis_names(form, space.axes),
          .degree = degree,
          .log_u = space.sum(std::move(terms)),
          .possible = space.product(unbroken[Factor::Use::weighed]),
          .given = space.product(unbroken[Factor::Use::given]) * inhabited(form, space),
          .required = space.product(unbroken[Factor::Use::required])};
}

}  // namespace aggcheck::proofs
