#include "engine/verdicts/deciding/counterexample.hpp"

#include <algorithm>

namespace aggcheck {
namespace {

TypeCount type_count_of(const UnaryForm& form, const Axis& type, std::uint64_t count) {
  TypeCount type_count{.population = form.vocabulary.populations[*type.domain].name,
                       .count = count};
  const std::vector<Feature>& properties = form.properties[*type.domain];
  for (std::size_t index = 0; index < properties.size(); ++index) {
    const Feature& property = properties[index];
    if (property.role != Role::summed) {
      type_count.properties.emplace_back(
          atom_text(form.vocabulary, property.predicate, property.arguments, "x"),
          type.example[index]);
    }
  }
  std::ranges::sort(type_count.properties);
  return type_count;
}

World world_at(const Analysis& analysis, const Point& point) {
  const UnaryForm& form = analysis.product.form;
  World world = assignment_at(analysis.product, point);
  std::vector<std::uint64_t> unnamed = sizes_at(analysis.product, point);
  for (DomainId domain = 0; domain < unnamed.size(); ++domain) {
    unnamed[domain] -= form.vocabulary.populations[domain].named.size();
  }
  const Real doubling = exp(Real(untested_summed_atoms(form, unnamed)) * log(Real(2)));
  world.weight = simplify(doubling * g_at(analysis, point));
  return world;
}

std::vector<Point> points_to_show(const Analysis& analysis) {
  std::vector<Point> points = analysis.violation->points;
  if (points.size() == 1) {
    if (const auto sound = accepted_like(points[0], analysis.constancy, analysis.product.axes)) {
      points.insert(points.begin(), *sound);
    }
  }
  return points;
}

}  // namespace

World assignment_at(const ProductForm& product, const Point& point) {
  const UnaryForm& form = product.form;
  World world{.point = point};
  for (AxisId axis = 0; axis < point.size(); ++axis) {
    const Axis& type = product.axes[axis];
    if (!type.domain && type.role != Role::summed) {
      world.propositions.emplace_back(form.propositions[axis].name, point[axis] > 0);
    } else if (type.domain && point[axis] > 0) {
      world.type_counts.push_back(type_count_of(form, type, point[axis]));
    }
  }
  std::ranges::sort(world.propositions);
  return world;
}

Counterexample counterexample_of(const Step& refutation, const Weights& weights) {
  if (refutation.rule == Step::Rule::sizes) {
    return counterexample_of(refutation.premises.back(), weights);
  }
  const Step& witness = witness_of(refutation);
  const Analysis& analysis = *witness.analysis;
  Counterexample result{.fault = analysis.violation->fault,
                        .size = counterexample_size(refutation),
                        .summed = summed_names(witness.problem),
                        .partial = &witness != &refutation};
  const std::vector<Population>& populations = analysis.product.form.vocabulary.populations;
  const std::vector<std::uint64_t> sizes =
      sizes_at(analysis.product, analysis.violation->points[0]);
  for (DomainId domain = 0; domain < sizes.size(); ++domain) {
    if (populations[domain].extent != Population::Extent::fixed) {
      result.sizes.emplace_back(populations[domain].name, sizes[domain]);
    }
  }
  for (const Point& point : points_to_show(analysis)) {
    result.worlds.push_back(world_at(analysis, point));
  }
  const Real gap = result.worlds.front().weight - result.worlds.back().weight;
  result.parameters = weights.example();
  for (const auto& [name, value] : nonzero_at(gap).value_or(Valuation())) {
    result.parameters[name] = value;
  }
  for (const Factor& factor : witness.problem.factors) {
    if (factor.use != Factor::Use::given) {
      result.formulas.push_back(factor.span);
    }
  }
  return result;
}

}  // namespace aggcheck
