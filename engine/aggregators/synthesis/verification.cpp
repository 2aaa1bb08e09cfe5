#include "engine/aggregators/synthesis/verification.hpp"

#include <algorithm>

#include "engine/aggregators/classification/support.hpp"
#include "engine/aggregators/classification/trees.hpp"
#include "engine/pipeline/product_form/summation.hpp"
#include "engine/verdicts/deciding/verdict.hpp"

namespace aggcheck::aggregators {
namespace {

PosedQuestion posed_from(const std::string& text, const Names& names) {
  return pose({.source = {.name = "the encoding", .text = text, .dialect = "native"},
               .children = {names.child}});
}

/// The factor g that the formulas leave on the parents.
Tree total_weight(const std::string& text, const Names& names, Budget& budget) {
  Problem problem = posed_from(text, names).problem;
  const std::vector<Relation>& relations = problem.vocabulary.relations;
  const auto parent = static_cast<PredicateId>(
      std::ranges::find(relations, names.parent, &Relation::name) - relations.begin());
  problem.observed = {parent};
  const ProductForm product = product_form(problem, budget);
  const std::vector<Feature>& properties = product.form.properties[relations[parent].domains[0]];
  const auto place = static_cast<std::size_t>(
      std::ranges::find(properties, parent, &Feature::predicate) - properties.begin());
  Meanings meanings;
  for (const Axis& axis : product.axes) {
    if (axis.domain) {
      meanings.emplace(axis.parent, Tree(axis.example[place] ? Tree::Kind::n1 : Tree::Kind::n0));
    }
  }
  return tree_of(sum_out(product, budget), meanings);
}

}  // namespace

// With a hidden predicate, P(B = 1) is the share of g that is left when the child must hold.
Tree summed_aggregator(const std::string& text, const Names& names, Budget& budget) {
  return total_weight(text + names.child + ".\n", names, budget) *
         reciprocal(total_weight(text, names, budget));
}

Verification verify(const std::string& text, const Tree& aggregator, const Real& tolerance,
                    const Names& names, Budget& budget) {
  const PosedQuestion posed = posed_from(text, names);
  const Verdict verdict = judge(posed, budget);
  if (const Obstacle& obstacle = verdict.outcome.obstacle; !obstacle.limit.empty()) {
    throw LimitReached(obstacle.limit, "the encoding is too large to check: " + obstacle.reason);
  }
  Verification result{.dependent = verdict.outcome.holds};
  if (result.dependent != Answer::yes || (posed.hidden.empty() && !verdict.aggregator)) {
    return result;
  }
  if (!verdict.aggregator) {
    const Tree encoded = summed_aggregator(text, names, budget);
    result.matches = is_zero_on(misfit(encoded, aggregator, tolerance), inhabited(), budget);
    return result;
  }
  result.saturation = verdict.aggregator->saturation.least;
  // Two functions of n agree everywhere if they do on one row.
  const bool by_size = result.saturation == 0U && !aggregator.mentions_split();
  const Piecewise<Odds>& odds = verdict.aggregator->odds;
  const Tree encoded = tree_of(by_size ? odds.restricted(n1_axis, 0, budget) : odds);
  result.matches = is_zero_on(misfit(encoded, aggregator, tolerance),
                              by_size ? domain_of(aggregator) : inhabited(), budget);
  return result;
}

}  // namespace aggcheck::aggregators
