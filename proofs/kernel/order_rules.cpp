// The rules for hidden orders, and for what is defined along one.
#include <fmt/format.h>

#include <algorithm>

#include "proofs/format/rejection.hpp"
#include "proofs/kernel/orders.hpp"
#include "proofs/kernel/rules.hpp"

namespace aggcheck::proofs {
namespace {

Goals premise_that_holds(Problem problem) {
  return {{.problem = std::make_shared<const Problem>(std::move(problem))}};
}

Recursion recursion_in(const Step& step, const Problem& problem) {
  if (step.heads.size() != problem.factors.size()) {
    throw Rejection(counted(problem.factors.size(), "head"), std::to_string(step.heads.size()));
  }
  Recursion recursion{.places = step.places, .heads = std::vector<Head>(step.heads.size())};
  for (std::size_t factor = 0; factor < step.heads.size(); ++factor) {
    if (!step.heads[factor]) {
      continue;
    }
    const std::vector<Term>& variables = problem.factors[factor].variables;
    std::vector<Term>& head = recursion.heads[factor].emplace();
    for (const std::size_t position : *step.heads[factor]) {
      if (position >= variables.size()) {
        throw Rejection(fmt::format("a variable of factor {}", factor),
                        fmt::format("position {}", position));
      }
      head.push_back(variables[position]);
    }
  }
  return recursion;
}

bool descends_along(const Order& order, const Recursion& recursion, const Problem& problem,
                    Budget& budget) {
  for (const RankedPlace& ranked : recursion.places) {
    budget.spend(8 * problem.factors.size());
    if (!can_be_ranked(problem, ranked.place, order.domain)) {
      return false;
    }
  }
  for (std::size_t factor = 0; factor < recursion.heads.size(); ++factor) {
    const Head& head = recursion.heads[factor];
    if (head && !is_well_founded(problem, problem.factors[factor], *head, recursion.places, order,
                                 budget)) {
      return false;
    }
  }
  return true;
}

}  // namespace

// A g that no varied atom enters cannot change with one, and soft factors make no zeros.
Goals check_parentless(const Step& /*step*/, const Goal& goal, Context& context) {
  const Problem& problem = *goal.problem;
  for (const Factor& factor : problem.factors) {
    for (const PredicateId predicate : predicates_in(*problem.graph, factor.formula)) {
      context.budget.spend(8);
      const Relation& relation = problem.vocabulary.relations[predicate];
      if (factor.use == Factor::Use::weighed && relation.role == Role::varied) {
        throw Rejection("no varied predicate in a weighed factor", "'" + relation.name + "'");
      }
    }
  }
  return premise_that_holds(support_of(problem));
}

// g counts the relations that satisfy the formulas, which depends on the sizes alone. There is one.
Goals check_order(const Step& /*step*/, const Goal& goal, Context& context) {
  if (!is_satisfied_by_an_order(*goal.problem, context.budget)) {
    throw Rejection("universal hard formulas over one summed predicate, true of every total order",
                    "others");
  }
  return {};
}

// Divide the factors with the heads of one rank by their sum over those heads. Summed from the last
// rank to the first, the quotients give 1. The divisors and the factors without a head multiply to
// the premise's g, with the summed atoms as the values of their stand-ins, and that is constant.
Goals check_recursion(const Step& step, const Goal& goal, Context& context) {
  const Problem& problem = *goal.problem;
  const Recursion recursion = recursion_in(step, problem);
  const std::vector<Order> orders = given_orders(problem, context.budget);
  if (orders.empty()) {
    throw Rejection("given formulas that make a predicate a total order", "none that do");
  }
  const auto serves = [&](const Order& order) {
    return descends_along(order, recursion, problem, context.budget);
  };
  if (std::ranges::none_of(orders, serves)) {
    throw Rejection("summed atoms that matter only where they come before the head",
                    "one that may matter elsewhere");
  }
  return premise_that_holds(with_loops_cut(problem, recursion, context.budget));
}

}  // namespace aggcheck::proofs
