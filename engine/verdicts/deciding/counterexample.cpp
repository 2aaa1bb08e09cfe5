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

/// Only the atoms of the formulas to blame are told.
World ground_world_at(const Step& witness, const Point& point) {
  World world{.weight = g_at(*witness.analysis, point), .point = point};
  for (AxisId axis = 0; axis < point.size(); ++axis) {
    if (witness.ground->shown[axis]) {
      world.propositions.emplace_back(witness.analysis->product.form.propositions[axis].name,
                                      point[axis] > 0);
    }
  }
  std::ranges::sort(world.propositions);
  return world;
}

bool leaves_parts_out(const Step& refutation) {
  return !refutation.parts.empty() ||
         (!refutation.premises.empty() && leaves_parts_out(refutation.premises.back()));
}

/// The step whose g the witness has, before any of its formulas gave way to tables.
const Step& weighed_step(const Step& refutation) {
  const bool is_last = !leaves_parts_out(refutation) && refutation.rule != Step::Rule::weightless;
  return is_last ? refutation : weighed_step(refutation.premises.back());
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
  const Problem& weighed = weighed_step(refutation).problem;
  Counterexample result{.fault = analysis.violation->fault,
                        .size = counterexample_size(refutation),
                        .summed = summed_names(weighed),
                        .partial = leaves_parts_out(refutation)};
  const std::vector<Population>& populations = analysis.product.form.vocabulary.populations;
  const std::vector<std::uint64_t> sizes =
      sizes_at(analysis.product, analysis.violation->points[0]);
  for (DomainId domain = 0; domain < sizes.size(); ++domain) {
    if (populations[domain].extent != Population::Extent::fixed) {
      result.sizes.emplace_back(populations[domain].name, sizes[domain]);
    }
  }
  for (const Point& point :
       witness.ground ? analysis.violation->points : points_to_show(analysis)) {
    result.worlds.push_back(witness.ground ? ground_world_at(witness, point)
                                           : world_at(analysis, point));
  }
  const Real gap = result.worlds.front().weight - result.worlds.back().weight;
  result.parameters = weights.example();
  for (const auto& [name, value] : nonzero_at(gap).value_or(Valuation())) {
    result.parameters[name] = value;
  }
  for (const Factor& factor : weighed.factors) {
    if (factor.use != Factor::Use::given) {
      result.formulas.push_back(factor.span);
    }
  }
  if (witness.ground) {
    result.exact = witness.ground->exact;
  }
  if (witness.ground && witness.ground->partial) {
    result.partial = true;
    result.formulas = witness.ground->blamed;
    result.summed = witness.ground->summed;
  }
  return result;
}

}  // namespace aggcheck
