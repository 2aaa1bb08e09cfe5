#include "engine/counting/counter/cells.hpp"

#include <cln/rational.h>

#include "engine/counting/counter/cell_sum.hpp"
#include "engine/counting/counter/shares.hpp"

namespace aggcheck {
namespace {

constexpr std::uint64_t steps_for_cells = Budget::default_steps / 5;
constexpr std::size_t most_kept_totals = 64;
constexpr std::uint64_t most_exact_points = 100;
constexpr std::uint64_t most_symbolic_points = 10'000;

/// Nothing where it would be long. With parameters there is no other way, so more is tried.
std::optional<Real> exact_total(const TotalWeight& total, const Sizes& sizes, Budget& budget) {
  if (total.closed_form()) {
    return total.exact(sizes, budget);
  }
  const bool symbolic = total.has_parameters();
  std::optional<Real> value =
      exact_sum(total.sum(), sizes, symbolic ? most_symbolic_points : most_exact_points, budget);
  if (!value && symbolic) {
    throw BudgetExceeded("symbolic-terms",
                         "the sum has too many terms to keep its parameters; give them values");
  }
  return value;
}

/// Cells know no cohorts, so each becomes a new predicate that just so many unnamed individuals
/// have. Returns the factor that makes up for its atoms, and for the ways to choose them.
Quantity mark_cohorts(Problem& problem, const std::vector<OwnFactors>& cohorts, const Sizes& sizes,
                      FormulaGraph& graph, long precision, Budget& budget) {
  Quantity correction(Real(1), precision);
  std::map<DomainId, std::vector<Node>> earlier;
  Sizes taken(sizes.size());
  for (const OwnFactors& cohort : cohorts) {
    const DomainId domain = cohort.individual.domain;
    const Term variable{Term::Kind::variable, domain, 0};
    const Node mark = graph.atom(problem.vocabulary.relations.size(), {variable});
    problem.vocabulary.relations.push_back(
        {.name = "#" + std::to_string(problem.vocabulary.relations.size()), .domains = {domain}});
    const std::size_t named = problem.vocabulary.populations[domain].named.size();
    std::vector<Node> demands = earlier[domain];
    for (std::uint32_t member = 0; member < named; ++member) {
      demands.push_back(!graph.equality(variable, {Term::Kind::constant, domain, member}));
    }
    for (const Factor& literal : cohort.factors) {
      demands.push_back(graph.substitute(literal.formula, {cohort.individual}, {variable}, budget));
    }
    problem.factors.push_back({.formula = graph.disjunction({!mark, graph.conjunction(demands)}),
                               .variables = {variable}});
    problem.factors.push_back(
        {.formula = graph.conjunction({graph.at_least(cohort.size, variable, mark),
                                       !graph.at_least(cohort.size + 1, variable, mark)})});
    correction *= two_to_the(Integer(sizes[domain]), precision) /
                  subsets(sizes[domain] - named - taken[domain], cohort.size, precision);
    earlier[domain].push_back(!mark);
    taken[domain] += cohort.size;
  }
  return correction;
}

}  // namespace

const TotalWeight* CellRule::total_of(const Problem& problem, Budget& budget) {
  Key key;
  for (const Factor& factor : problem.factors) {
    key.first.emplace_back(factor.formula, factor.variables, factor.weight);
  }
  for (const Population& population : problem.vocabulary.populations) {
    key.second.emplace_back(population.named.size(), population.extent == Population::Extent::open);
  }
  auto known = totals_.find(key);
  if (known == totals_.end()) {
    auto total = if_affordable(budget, steps_for_cells,
                               [&](Budget& share) { return TotalWeight(problem, share); });
    // A failure for want of the caller's steps says nothing about the problem, and is not kept.
    budget.spend();
    if (totals_.size() >= most_kept_totals) {
      totals_.clear();
    }
    known = totals_.emplace(std::move(key), std::move(total)).first;
  }
  return known->second ? &*known->second : nullptr;
}

std::optional<Quantity> CellRule::mean(const NamedPart& part,
                                       const std::vector<Relation>& relations, const Sizes& sizes,
                                       long precision, Budget& budget) {
  Problem problem{.vocabulary = {.populations = part.populations, .relations = relations},
                  .graph = graph_,
                  .factors = part.factors};
  Quantity scale = mark_cohorts(problem, part.cohorts, sizes, *graph_, precision, budget);
  const TotalWeight* total = total_of(problem, budget);
  if (total == nullptr) {
    return std::nullopt;
  }
  if (!total->is_positive(sizes)) {
    return Quantity(Real(), precision);
  }
  const Real tested_atoms = evaluate(total->sum().atoms, sizes);
  scale *= two_to_the(-cln::numerator(tested_atoms.rational().value()), precision);
  const auto exactly = [&](Budget& share) -> std::optional<ExactOrBall> {
    const std::optional<Real> exact = exact_total(*total, sizes, share);
    return exact ? std::optional(ExactOrBall{.exact = exact}) : std::nullopt;
  };
  if (const auto amount = if_short(precision == symbolic_precision, budget, exactly)) {
    return scale * Quantity(amount->exact.value(), precision);
  }
  if (precision == symbolic_precision) {
    return std::nullopt;
  }
  return scale * Quantity(total->closed_form() ? total->enclosure(sizes, precision, budget)
                                               : enclose(total->sum(), sizes, precision, budget),
                          precision);
}

}  // namespace aggcheck
