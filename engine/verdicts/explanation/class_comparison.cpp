#include "engine/verdicts/explanation/class_comparison.hpp"

#include <algorithm>

#include "engine/algebra/growth.hpp"
#include "engine/verdicts/explanation/passes.hpp"

namespace aggcheck {
namespace {

constexpr std::size_t cells_tried = 40;

std::optional<std::size_t> fastest(const GrowthComparison& comparison,
                                   const std::vector<std::size_t>& among) {
  const auto beats = [&](std::size_t left, std::size_t right) {
    return left == right || eventual_sign(comparison.classes[left].exponent -
                                          comparison.classes[right].exponent) == 1;
  };
  std::optional<std::size_t> best;
  for (const std::size_t candidate : among) {
    best = !best || beats(candidate, *best) ? candidate : *best;
  }
  const auto is_beaten = [&](std::size_t other) { return beats(*best, other); };
  return std::ranges::all_of(among, is_beaten) ? best : std::nullopt;
}

std::vector<GrowthClass> classes_of(const ClosedForm& form, const ClosedForm& reference,
                                    Budget& budget) {
  const ClosedForm own = by_class(form, budget);
  const ClosedForm others = by_class(reference, budget);
  std::vector<GrowthClass> classes;
  for (const auto& [exponent, coefficient] : own.terms()) {
    classes.push_back({.exponent = exponent, .in_cell = coefficient});
  }
  for (const auto& term : others.terms()) {
    budget.spend(40 * classes.size());
    auto same = std::ranges::find_if(classes, [&](const GrowthClass& known) {
      return is_zero(known.exponent - term.first) == Answer::yes;
    });
    if (same == classes.end()) {
      same = classes.insert(same, {.exponent = term.first});
    }
    same->in_reference = same->in_reference + term.second;
  }
  for (GrowthClass& growth : classes) {
    growth.cancels = is_zero(growth.in_cell - growth.in_reference);
  }
  return classes;
}

/// The accepted function of the sizes, far out in the slice.
const std::optional<ClosedForm>& accepted_far_out(const Analysis& analysis, const Box& slice) {
  const Axes& axes = analysis.product.axes;
  const PartialForm& of_size = analysis.constancy.of_size;
  const std::uint64_t far = last_threshold(of_size.diagram(), axes);
  Point sizes(axes.size());
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    sizes[axes[axis].group] += slice[axis].low + (slice[axis].bounded() ? 0 : far);
  }
  return of_size.at(sizes);
}

Substitution sizes_as_sums(const Axes& axes, const Box& slice) {
  Substitution images;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].domain) {
      Polynomial& size = images[axes[axis].group];
      size = size + pin(Polynomial::variable(axis), slice);
    }
  }
  return images;
}

}  // namespace

std::optional<GrowthComparison> compare_growth(const Analysis& analysis, const Box& cell,
                                               Budget& budget) {
  GrowthComparison comparison{.slice = cell};
  for (AxisId axis = 0; axis < cell.size(); ++axis) {
    if (cell[axis].bounded()) {
      comparison.slice[axis].high = cell[axis].low;
    } else if (analysis.product.axes[axis].domain) {
      comparison.growing.push_back(axis);
    }
  }
  const std::optional<ClosedForm>& of_size = accepted_far_out(analysis, comparison.slice);
  if (comparison.growing.empty() || !of_size) {
    return std::nullopt;
  }
  comparison.form = pin(analysis.g.at(corner(cell)), comparison.slice);
  comparison.of_size = *of_size;
  comparison.reference =
      substitute(*of_size, sizes_as_sums(analysis.product.axes, comparison.slice), budget);
  comparison.classes = classes_of(comparison.form, comparison.reference, budget);
  std::vector<std::size_t> all;
  std::vector<std::size_t> remaining;
  for (std::size_t position = 0; position < comparison.classes.size(); ++position) {
    all.push_back(position);
    if (comparison.classes[position].cancels != Answer::yes) {
      remaining.push_back(position);
    }
  }
  comparison.dominant = fastest(comparison, all);
  comparison.dominant_remainder = fastest(comparison, remaining);
  return comparison;
}

std::optional<GrowthComparison> lasting_difference(const Analysis& analysis, Budget& budget) {
  const ProductForm& product = analysis.product;
  const PartialForm compared =
      only_where(both(product.given, product.required, budget), analysis.g, budget);
  const Excerpt<Box> cells =
      cells_of(compared.diagram(), all_parents(product.axes), product, cells_tried, budget);
  std::optional<GrowthComparison> widest;
  for (const Box& cell : cells.items) {
    const std::optional<ClosedForm>& form = compared.at(corner(cell));
    std::optional<GrowthComparison> comparison =
        form ? compare_growth(analysis, cell, budget) : std::nullopt;
    if (comparison &&
        std::ranges::count(comparison->classes, Answer::no, &GrowthClass::cancels) > 0 &&
        (!widest || comparison->growing.size() > widest->growing.size())) {
      widest = std::move(comparison);
    }
  }
  return widest;
}

}  // namespace aggcheck
