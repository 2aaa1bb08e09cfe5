#include "engine/verdicts/deciding/elimination.hpp"

#include <algorithm>
#include <set>

#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/ground_search.hpp"
#include "engine/verdicts/deciding/hidden_orders.hpp"
#include "engine/verdicts/deciding/prover.hpp"

namespace aggcheck {
namespace {

class Eliminator {
 public:
  Eliminator(const Problem& problem, const PredicateGraph& graph, Budget& budget)
      : problem_(problem), graph_(graph), budget_(budget), orders_(hidden_orders(problem, budget)) {
    const Part claims = claims_of(problem);
    factors_.insert(claims.factors.begin(), claims.factors.end());
    children_.insert(claims.summed.begin(), claims.summed.end());
  }

  Elimination run() && {
    std::set<Turn, std::greater<>> waiting;
    for (const PredicateId child : children_) {
      waiting.insert(turn_of(child));
    }
    while (!waiting.empty()) {
      const PredicateId child = waiting.extract(waiting.begin()).value().child;
      if (!eliminate(child)) {
        continue;
      }
      for (const PredicateId neighbour : predicates_of(result_.parts.back())) {
        if (children_.contains(neighbour)) {
          waiting.insert(turn_of(neighbour));
        }
      }
    }
    result_.rest = with_factors({.factors = {factors_.begin(), factors_.end()},
                                 .summed = {children_.begin(), children_.end()}},
                                factors_with(problem_, Factor::Use::given));
    return std::move(result_);
  }

 private:
  /// The greatest goes first: later children tend to be built on earlier ones.
  struct Turn {
    std::size_t introduced = 0;
    PredicateId child = 0;

    friend auto operator<=>(const Turn&, const Turn&) = default;
  };

  /// Along an order, long chains of definitions make an attempt out of turn dear. There, later
  /// means later in the formulas, and the order itself goes last.
  [[nodiscard]] Turn turn_of(PredicateId child) const {
    const auto is_own = [&](const Part& order) { return order.summed[0] == child; };
    const std::vector<std::size_t>& factors = graph_.factors_of[child];
    const bool by_formulas =
        !orders_.empty() && !factors.empty() && std::ranges::none_of(orders_, is_own);
    return {by_formulas ? std::ranges::min(factors) + 1 : 0, child};
  }

  [[nodiscard]] std::set<PredicateId> predicates_of(const Part& part) const {
    std::set<PredicateId> predicates;
    for (const std::size_t factor : part.factors) {
      predicates.insert(graph_.predicates_of[factor].begin(), graph_.predicates_of[factor].end());
    }
    return predicates;
  }

  /// The factors that touch the part's parents and pass a test.
  template <class Test>
  std::vector<std::size_t> neighbours(const std::set<PredicateId>& family, Test test) {
    std::vector<std::size_t> found;
    for (const PredicateId predicate : family) {
      const auto [entry, is_new] = childless_.try_emplace(predicate);
      if (is_new) {
        entry->second = childless_factors_of(predicate);
      }
      budget_.spend(entry->second.size());
      std::ranges::copy_if(entry->second, std::back_inserter(found), test);
    }
    return found;
  }

  [[nodiscard]] std::vector<std::size_t> childless_factors_of(PredicateId predicate) const {
    const auto is_summed = [&](PredicateId other) {
      return problem_.vocabulary.relations[other].role == Role::summed;
    };
    std::vector<std::size_t> factors = graph_.factors_of[predicate];
    std::erase_if(factors, [&](std::size_t factor) {
      return std::ranges::any_of(graph_.predicates_of[factor], is_summed);
    });
    return factors;
  }

  bool eliminate(PredicateId child) {
    Part own{.summed = {child}};
    std::ranges::copy_if(graph_.factors_of[child], std::back_inserter(own.factors),
                         [&](std::size_t factor) { return factors_.contains(factor); });
    if (own.factors.empty()) {
      return false;
    }
    const std::set<PredicateId> family = predicates_of(own);
    const auto is_given = [&](std::size_t factor) {
      return problem_.factors[factor].use == Factor::Use::given;
    };
    // A formula over the child's parents alone may be there to cancel its side effect.
    const auto may_compensate = [&](std::size_t factor) {
      return factors_.contains(factor) && problem_.factors[factor].use == Factor::Use::weighed &&
             std::ranges::includes(family, graph_.predicates_of[factor]);
    };
    const std::vector<std::size_t> givens = neighbours(family, is_given);
    if (remove(own, givens)) {
      return true;
    }
    const Part compensated = with_factors(own, neighbours(family, may_compensate));
    if (compensated.factors != own.factors && remove(compensated, givens)) {
      return true;
    }
    own.assumed = order_axioms(family, child);
    if (!own.assumed.empty() && remove(own, givens)) {
      return true;
    }
    const std::vector<std::size_t> constraints = constraints_on_parents(family, child);
    if (constraints.empty() || std::ranges::is_permutation(own.assumed, constraints)) {
      return false;
    }
    own.assumed = constraints;
    return remove(own, givens);
  }

  /// The hard formulas over the child's parents that define those of them that are summed out
  /// later. A table's rows cover only the worlds in which a many-valued parent has one value.
  [[nodiscard]] std::vector<std::size_t> constraints_on_parents(std::set<PredicateId> family,
                                                                PredicateId child) const {
    family.erase(child);
    std::set<std::size_t> found;
    for (const PredicateId parent : family) {
      if (!children_.contains(parent)) {
        continue;
      }
      budget_.spend(graph_.factors_of[parent].size());
      for (const std::size_t factor : graph_.factors_of[parent]) {
        const Factor& own = problem_.factors[factor];
        if (!own.weight && own.use == Factor::Use::weighed && factors_.contains(factor) &&
            std::ranges::includes(family, graph_.predicates_of[factor])) {
          found.insert(factor);
        }
      }
    }
    return {found.begin(), found.end()};
  }

  /// The formulas that make hidden orders of the family's other members, which are summed out
  /// later.
  std::vector<std::size_t> order_axioms(const std::set<PredicateId>& family,
                                        PredicateId child) const {
    std::vector<std::size_t> axioms;
    for (const Part& order : orders_) {
      if (order.summed[0] != child && family.contains(order.summed[0])) {
        axioms.insert(axioms.end(), order.factors.begin(), order.factors.end());
      }
    }
    std::erase_if(axioms, [&](std::size_t factor) { return !factors_.contains(factor); });
    return axioms;
  }

  bool remove(const Part& claims, const std::vector<std::size_t>& givens) {
    if (claims.factors.size() == factors_.size()) {
      return false;
    }
    const Part part = with_factors(claims, givens);
    const Problem own = problem_of(problem_, part);
    // A child that others still rest on brings their tables along, and the pipeline would write out
    // the product of them all before it fails.
    constexpr std::size_t fewest_for_a_look = 5;
    if (own.vocabulary.relations.size() >= fewest_for_a_look && is_plainly_refuted(own, budget_)) {
      return false;
    }
    Outcome outcome = prove(own, budget_);
    if (outcome.holds != Answer::yes) {
      return false;
    }
    for (const std::size_t factor : claims.factors) {
      factors_.erase(factor);
    }
    children_.erase(claims.summed[0]);
    result_.parts.push_back(part);
    result_.proofs.push_back(std::move(*outcome.proof));
    return true;
  }

  const Problem& problem_;
  const PredicateGraph& graph_;
  Budget& budget_;
  std::vector<Part> orders_;
  /// Those that remain, but for the given ones.
  std::set<std::size_t> factors_;
  std::set<PredicateId> children_;
  std::map<PredicateId, std::vector<std::size_t>> childless_;
  Elimination result_;
};

}  // namespace

Elimination eliminate_children(const Problem& problem, const PredicateGraph& graph,
                               Budget& budget) {
  return Eliminator(problem, graph, budget).run();
}

}  // namespace aggcheck
