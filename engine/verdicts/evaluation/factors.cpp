#include "engine/verdicts/evaluation/factors.hpp"

#include <algorithm>

#include "engine/pipeline/product_form/summation.hpp"
#include "engine/verdicts/deciding/derivation.hpp"
#include "engine/verdicts/deciding/indexing.hpp"
#include "formulas/questions/one_parent.hpp"

namespace aggcheck {
namespace {

bool is_child(const PosedQuestion& posed, const Relation& relation) {
  return std::ranges::find(posed.children, relation.name) != posed.children.end();
}

/// A propositional child gets an axis even if no formula tests it.
Problem added_formulas(const PosedQuestion& posed) {
  Problem problem = posed.problem;
  std::erase_if(problem.factors,
                [](const Factor& factor) { return factor.use != Factor::Use::weighed; });
  const std::vector<Relation>& relations = problem.vocabulary.relations;
  for (PredicateId predicate = 0; predicate < relations.size(); ++predicate) {
    if (relations[predicate].domains.empty() && is_child(posed, relations[predicate])) {
      problem.observed.push_back(predicate);
    }
  }
  return problem;
}

/// The formulas about one member of the index's domain: a new one, if the population is open.
Problem one_case(Problem problem, const Index& index, Budget& budget) {
  Index narrowed{.domain = index.domain};
  std::vector<Factor> indexed;
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    if (index.chosen[position]) {
      indexed.push_back(problem.factors[position]);
      narrowed.chosen.push_back(index.chosen[position]);
    }
  }
  problem.factors = std::move(indexed);
  return cases_of(problem, narrowed, budget).back();
}

Addition fixing_indices(const Problem& problem, Budget& budget) {
  try {
    return {.product = product_form(problem, budget)};
  } catch (const OutsideFragment&) {
    for (const Index& index : candidate_indices(problem)) {
      const Problem instance = one_case(problem, index, budget);
      try {
        Addition addition = fixing_indices(instance, budget);
        addition.index.insert(addition.index.begin(),
                              instance.vocabulary.populations[index.domain].named.back());
        return addition;
      } catch (const OutsideFragment&) {
        continue;
      }
    }
    throw;
  }
}

/// Each summed atom that no formula tests doubles every factor.
Real untested_factor(const Addition& addition, const Point& world) {
  const ProductForm& product = addition.product;
  if (!addition.index.empty()) {
    return 1;
  }
  const std::vector<Population>& populations = product.form.vocabulary.populations;
  std::vector<std::uint64_t> unnamed = sizes_at(product, world);
  for (DomainId domain = 0; domain < unnamed.size(); ++domain) {
    unnamed[domain] -= populations[domain].named.size();
  }
  return exp(Real(untested_summed_atoms(product.form, unnamed)) * log(Real(2)));
}

ChildFactors child_factors(const ProductForm& product, AxisId child, Point world, const Real& scale,
                           Budget& budget) {
  const Piecewise<ClosedForm> u = factor_by_child(product, child, budget);
  ChildFactors factors{.name = product.form.propositions[child].name};
  for (const std::uint64_t value : {0U, 1U}) {
    world[child] = value;
    if (!u.at(world).terms().empty()) {
      factors.u.at(value) =
          simplify(scale * with_sizes_at(evaluate(u.at(world), world), product.axes, world));
    }
  }
  const auto& [off, on] = factors.u;
  if (off && on) {
    factors.probability = simplify(*on / simplify(*off + *on));
  } else if (off || on) {
    factors.probability = Real(on ? 1 : 0);
  }
  return factors;
}

}  // namespace

Addition addition_of(const PosedQuestion& posed, Budget& budget) {
  const std::optional<Problem> one_parent = one_parent_problem(posed);
  return fixing_indices(one_parent ? *one_parent : added_formulas(posed), budget);
}

std::vector<AxisId> child_axes(const ProductForm& product, const PosedQuestion& posed) {
  const UnaryForm& form = product.form;
  std::vector<AxisId> axes;
  for (AxisId axis = 0; axis < form.propositions.size(); ++axis) {
    const Feature& proposition = form.propositions[axis];
    if (proposition.role == Role::summed &&
        is_child(posed, form.vocabulary.relations[proposition.predicate])) {
      axes.push_back(axis);
    }
  }
  return axes;
}

Piecewise<ClosedForm> factor_by_child(ProductForm product, AxisId child, Budget& budget) {
  product.axes[child].role = Role::varied;
  return sum_out(product, budget);
}

KnownSizes small_sizes_at(const ProductForm& product, const Point& world) {
  const std::vector<std::uint64_t> sizes = sizes_at(product, world);
  KnownSizes small;
  for (const DomainId domain : product.form.populations) {
    if (sizes[domain] < product.form.vocabulary.populations[domain].least) {
      small.emplace(domain, sizes[domain]);
    }
  }
  return small;
}

WorldFactors factors_at(const Addition& addition, const PosedQuestion& posed, const Point& world,
                        Budget& budget) {
  const ProductForm& product = addition.product;
  const Real scale = untested_factor(addition, world);
  const Real g = evaluate(sum_out(product, budget).at(world), world);
  WorldFactors factors{.g = simplify(scale * with_sizes_at(g, product.axes, world))};
  for (const AxisId child : child_axes(product, posed)) {
    factors.children.push_back(child_factors(product, child, world, scale, budget));
  }
  return factors;
}

}  // namespace aggcheck
