// U is a product over groundings, and those of one pattern are all true or all false at given
// counts. Their number is a product of falling factorials. A soft pattern adds that many weights to
// log U; the number is zero where individuals are too few, so its condition does not matter there.
// A hard pattern makes U zero where it is false and has a grounding.
#include "engine/pipeline/product_form/product_form.hpp"

#include <algorithm>

#include "engine/algebra/expansion.hpp"
#include "formulas/invariant.hpp"

namespace aggcheck {
namespace {

using Use = Factor::Use;

/// The truth value at which a grounding leaves the weight of a world as it is.
Node neutral_value(const Factor& factor) {
  return Node::truth(!factor.weight);
}

std::vector<std::vector<DistinctFormula>> distinct_form(UnaryForm& form, Budget& budget) {
  Normalizer normalizer(form.graph, budget);
  std::vector<std::vector<DistinctFormula>> distinct;
  distinct.reserve(form.factors.size());
  for (const Factor& factor : form.factors) {
    distinct.push_back(
        normalizer.normalize(factor.formula, factor.variables, {}, neutral_value(factor)));
  }
  return distinct;
}

std::vector<Pattern> patterns_of(ProductForm& product, Budget& budget) {
  Unquantifier unquantifier(product.form.graph, product.axes, budget);
  std::map<std::tuple<Use, Condition, Powers, bool>, std::vector<Real>> weights;
  for (std::size_t position = 0; position < product.distinct.size(); ++position) {
    const Factor& factor = product.form.factors[position];
    const bool soft = factor.weight.has_value();
    invariant(!soft || factor.use == Use::weighed, "given and required formulas are hard");
    for (const DistinctFormula& formula : product.distinct[position]) {
      for (Grounding& grounding : unquantifier.groundings(formula, neutral_value(factor))) {
        budget.spend(16);
        auto& parts =
            weights[{factor.use, std::move(grounding.holds), std::move(grounding.used), soft}];
        if (soft) {
          parts.push_back(Real(formula.copies * grounding.orders) * *factor.weight);
        }
      }
    }
  }
  std::vector<Pattern> patterns;
  for (const auto& [key, parts] : weights) {
    const auto& [use, holds, used, soft] = key;
    const std::optional<Real> weight = soft ? std::optional(sum(parts)) : std::nullopt;
    if (holds != (soft ? never() : always()) && weight != Real()) {
      patterns.push_back({.use = use, .used = used, .holds = holds, .weight = weight});
    }
  }
  return patterns;
}

/// Where no grounding of a hard formula with this use is false.
Condition unbroken(const std::vector<Pattern>& patterns, Use use, Budget& budget) {
  std::vector<Condition> broken;
  for (const Pattern& pattern : patterns) {
    if (pattern.use != use || pattern.weight) {
      continue;
    }
    std::vector<Condition> needs{negation(pattern.holds, budget)};
    for (const auto& [type, count] : pattern.used) {
      needs.push_back(sum_at_least({type}, count, budget));
    }
    broken.push_back(all_of(std::move(needs), budget));
  }
  return negation(any_of(std::move(broken), budget), budget);
}

Condition inhabited(const UnaryForm& form, const Axes& axes, Budget& budget) {
  std::vector<Condition> conditions;
  for (const DomainId domain : form.populations) {
    std::vector<AxisId> types;
    for (AxisId axis = 0; axis < axes.size(); ++axis) {
      if (axes[axis].domain == domain) {
        types.push_back(axis);
      }
    }
    const Population& population = form.vocabulary.populations[domain];
    conditions.push_back(
        sum_at_least(types, least_size(population) - population.named.size(), budget));
  }
  return all_of(std::move(conditions), budget);
}

/// The number of ways to choose, in order, the individuals that a pattern uses.
Polynomial choices(const Powers& used, Budget& budget) {
  std::vector<Polynomial> factors;
  factors.reserve(used.size());
  for (const auto& [type, count] : used) {
    factors.push_back(falling_factorial(type, count, budget));
  }
  return product(factors, budget);
}

Piecewise<Polynomial> soft_log_weight(const std::vector<Pattern>& patterns, Budget& budget) {
  std::map<Powers, Polynomial> counts;
  std::map<Condition, std::vector<Polynomial>> by_condition;
  for (const Pattern& pattern : patterns) {
    if (!pattern.weight) {
      continue;
    }
    const auto [count, is_new] = counts.try_emplace(pattern.used);
    if (is_new) {
      count->second = choices(pattern.used, budget);
    }
    budget.spend(8 * count->second.length());
    by_condition[pattern.holds].push_back(*pattern.weight * count->second);
  }
  std::vector<Piecewise<Polynomial>> parts;
  parts.reserve(by_condition.size());
  for (const auto& [holds, polynomials] : by_condition) {
    parts.emplace_back(holds, std::vector{Polynomial(), sum(polynomials)});
  }
  return sum_of(std::move(parts), budget);
}

}  // namespace

ProductForm product_form(const Problem& problem, Budget& budget) {
  UnaryForm form = unary_form(problem, budget);
  Axes axes = axes_of(form, budget);
  return product_form(std::move(form), std::move(axes), budget);
}

ProductForm product_form(UnaryForm form, Axes axes, Budget& budget) {
  ProductForm product{.form = std::move(form), .axes = std::move(axes)};
  product.distinct = distinct_form(product.form, budget);
  product.patterns = patterns_of(product, budget);
  product.log_u = only_where(unbroken(product.patterns, Use::weighed, budget),
                             soft_log_weight(product.patterns, budget), budget);
  product.given = both(inhabited(product.form, product.axes, budget),
                       unbroken(product.patterns, Use::given, budget), budget);
  product.required = unbroken(product.patterns, Use::required, budget);
  return product;
}

std::uint64_t threshold(const ProductForm& product) {
  std::uint64_t highest = 0;
  for (const Pattern& pattern : product.patterns) {
    highest = std::max(highest, last_threshold(pattern.holds, product.axes));
  }
  return highest;
}

// A pattern has n!/(n-k)! groundings on each axis, which is k! times C(n, k).
std::map<Powers, std::optional<Real>> log_thetas(const ProductForm& product, const Point& point) {
  std::map<Powers, std::vector<Real>> soft;
  std::map<Powers, std::optional<Real>> thetas;
  for (const Pattern& pattern : product.patterns) {
    const bool holds = pattern.holds.at(point) == 1;
    if (pattern.weight && holds) {
      soft[pattern.used].push_back(*pattern.weight);
    } else if (!pattern.weight && !holds && pattern.use == Use::weighed) {
      thetas[pattern.used] = std::nullopt;
    }
  }
  for (const auto& [used, weights] : soft) {
    Real total = sum(weights);
    for (const auto& [type, count] : used) {
      total = Real(cln::factorial(count)) * total;
    }
    if (total != Real()) {
      thetas.try_emplace(used, total);
    }
  }
  return thetas;
}

}  // namespace aggcheck
