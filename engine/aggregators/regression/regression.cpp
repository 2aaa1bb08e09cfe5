#include "engine/aggregators/regression/regression.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/aggregators/classification/support.hpp"
#include "engine/aggregators/classification/trees.hpp"

namespace aggcheck::aggregators {
namespace {

constexpr const char* form_hint =
    "a regression is a list of weighted formulas over one unary parent, such as '0.5 A(x) ^ !A(y)'";

[[noreturn]] void refuse(const Span& span, std::string message, std::string hint = form_hint) {
  throw InputError({.span = span, .message = std::move(message), .hint = std::move(hint)});
}

void check_formulas(const PosedQuestion& posed) {
  if (!posed.small_sizes.empty()) {
    throw BudgetExceeded("size weights",
                         "the weights of a regression must be proved finite at all sizes");
  }
  for (const Factor& factor : posed.problem.factors) {
    if (!factor.weight) {
      refuse(factor.span, "a regression has no hard formulas or functional arguments");
    }
  }
  for (const Statement& statement : posed.models[0].statements) {
    if (const std::vector<Argument> named = named_constants(statement.formula); !named.empty()) {
      refuse(statement.span, fmt::format("this formula names the individual '{}'", named[0].name));
    }
  }
}

/// The predicate that the formulas test, or else the first unary one that is declared.
PredicateId parent_of(const PosedQuestion& posed) {
  const Problem& problem = posed.problem;
  const std::vector<Relation>& relations = problem.vocabulary.relations;
  std::optional<PredicateId> parent;
  for (const Factor& factor : problem.factors) {
    for (const PredicateId predicate : predicates_in(*problem.graph, factor.formula)) {
      const Relation& relation = relations[predicate];
      if (relation.domains.empty()) {
        refuse(factor.span, fmt::format("'{}' is a proposition, not a parent", relation.name),
               "leave the child out: in a regression, each formula is a reason for it");
      }
      if (relation.domains.size() > 1) {
        refuse(factor.span, fmt::format("'{}' is not unary", relation.name));
      }
      if (parent.value_or(predicate) != predicate) {
        refuse(factor.span, fmt::format("'{}' is a second parent, beside '{}'", relation.name,
                                        relations[parent.value()].name));
      }
      parent = predicate;
    }
  }
  const auto unary = std::ranges::find(
      relations, 1U, [](const Relation& relation) { return relation.domains.size(); });
  if (unary == relations.end()) {
    refuse({std::make_shared<const Source>(posed.question.source)},
           "there is no unary parent; declare one, as in A(person)");
  }
  return parent.value_or(static_cast<PredicateId>(unary - relations.begin()));
}

/// Puts a proposition before the counts, where the child stands in the odds of a model.
Problem on_count_axes(const PosedQuestion& posed, PredicateId parent) {
  Problem problem = posed.problem;
  std::vector<Relation>& relations = problem.vocabulary.relations;
  problem.observed = {parent, static_cast<PredicateId>(relations.size())};
  relations.push_back({.name = "the child"});
  return problem;
}

void check_axes(const ProductForm& product, const PosedQuestion& posed) {
  const Axes& axes = product.axes;
  if (axes.size() != n1_axis + 1 || axes[child_axis].domain || !axes[n0_axis].domain) {
    refuse({std::make_shared<const Source>(posed.question.source)},
           "the formulas must range over one population of any size");
  }
}

}  // namespace

Regression regression_of(const PosedQuestion& posed, Budget& budget) {
  check_formulas(posed);
  const PredicateId parent = parent_of(posed);
  const ProductForm product = product_form(on_count_axes(posed, parent), budget);
  check_axes(product, posed);
  const auto as_odds = [](const std::optional<Polynomial>& log) {
    return Odds{.kind = Odds::Kind::finite, .log = log.value()};
  };
  Regression result{.parent = posed.problem.vocabulary.relations[parent].name,
                    .odds = map_values(product.log_u, as_odds, budget)};
  result.polynomial = result.odds.at({0, unbounded - 1, unbounded - 1}).log;
  const auto compare = [&](const Box& box, Diagram::Label label) {
    const Cell cell{box[n0_axis], box[n1_axis]};
    const Polynomial& own = result.odds.value(label).log;
    const Support support =
        deepest_support(tree_of(own - result.polynomial), inhabited(cell), budget);
    if (support.point || !support.complete) {
      const std::uint64_t depth =
          support.complete ? std::ranges::min(*support.point) : region_of(cell).depth();
      result.threshold = std::max(result.threshold, depth + 1);
      result.exceptions.push_back({cell, pin(own, box)});
    }
  };
  for_each_cell(result.odds.diagram(), {{0, 0}, {}, {}}, compare, budget);
  return result;
}

}  // namespace aggcheck::aggregators
