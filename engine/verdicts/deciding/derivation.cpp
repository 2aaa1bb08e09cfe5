#include "engine/verdicts/deciding/derivation.hpp"

#include <algorithm>

namespace aggcheck {

const Step& witness_of(const Step& refutation) {
  return refutation.premises.empty() ? refutation : witness_of(refutation.premises.back());
}

std::vector<std::string> summed_names(const Problem& problem) {
  std::vector<std::string> names;
  for (const Relation& relation : problem.vocabulary.relations) {
    if (relation.role == Role::summed) {
      names.push_back(relation.name);
    }
  }
  return names;
}

std::vector<std::vector<std::string>> summation_order(const Step& step) {
  const Step::Rule last = witness_of(step).rule;
  const bool refutes = last == Step::Rule::witness || last == Step::Rule::ground;
  if (step.rule == Step::Rule::sizes || step.rule == Step::Rule::weightless) {
    return summation_order(step.premises.back());
  }
  std::vector<std::vector<std::string>> order;
  if (step.rule == Step::Rule::nodes || step.rule == Step::Rule::mismatch) {
    return order;
  }
  if (!refutes && step.parts.empty()) {
    order.push_back(summed_names(step.problem));
    std::erase(order, std::vector<std::string>());
    return order;
  }
  for (const Step& premise : step.premises) {
    const std::vector<std::vector<std::string>> groups = summation_order(premise);
    order.insert(order.end(), groups.begin(), groups.end());
  }
  return order;
}

std::vector<std::uint64_t> sizes_at(const ProductForm& product, const Point& point) {
  std::vector<std::uint64_t> sizes;
  for (const Population& population : product.form.vocabulary.populations) {
    sizes.push_back(population.named.size());
  }
  for (AxisId axis = 0; axis < product.axes.size(); ++axis) {
    if (const std::optional<DomainId>& domain = product.axes[axis].domain) {
      sizes[*domain] += point[axis];
    }
  }
  for (DomainId domain = 0; domain < sizes.size(); ++domain) {
    if (!std::ranges::binary_search(product.form.populations, domain) || sizes[domain] == 0) {
      sizes[domain] = least_size(product.form.vocabulary.populations[domain]);
    }
  }
  return sizes;
}

Real g_at(const Analysis& analysis, const Point& point) {
  return with_sizes_at(evaluate(analysis.g.at(point), point), analysis.product.axes, point);
}

std::uint64_t individuals_at(const ProductForm& product, const Point& point) {
  const std::vector<std::uint64_t> sizes = sizes_at(product, point);
  std::uint64_t total = 0;
  for (DomainId domain = 0; domain < sizes.size(); ++domain) {
    const Population& population = product.form.vocabulary.populations[domain];
    total += population.extent == Population::Extent::fixed ? 0 : sizes[domain];
  }
  return total;
}

std::uint64_t counterexample_size(const Step& refutation) {
  const Analysis& analysis = *witness_of(refutation).analysis;
  return individuals_at(analysis.product, analysis.violation->points[0]);
}

}  // namespace aggcheck
