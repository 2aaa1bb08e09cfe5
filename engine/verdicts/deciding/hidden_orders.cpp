#include "engine/verdicts/deciding/hidden_orders.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "engine/algebra/affordable.hpp"
#include "proofs/kernel/orders.hpp"

namespace aggcheck {
namespace {

using Ranking = std::vector<RankedPlace>;

constexpr std::size_t most_ranked_places = 3;
/// Axioms with many variables are dear to try, and must leave steps for the other methods.
constexpr std::uint64_t steps_for_orders = Budget::default_steps / 12;

/// The lexicographic orders on some of the places, the shorter ones first.
std::vector<Ranking> rankings_of(const Problem& problem, DomainId domain) {
  std::vector<std::size_t> places;
  for (const Relation& relation : problem.vocabulary.relations) {
    while (relation.role == Role::summed && places.size() < relation.domains.size()) {
      places.push_back(places.size());
    }
  }
  std::erase_if(places,
                [&](std::size_t place) { return !proofs::can_be_ranked(problem, place, domain); });
  std::vector<Ranking> rankings(1);
  for (std::size_t next = 0; next < rankings.size(); ++next) {
    const Ranking start = rankings[next];
    for (const std::size_t place : places) {
      if (start.size() == most_ranked_places ||
          std::ranges::count(start, place, &RankedPlace::place) > 0) {
        continue;
      }
      for (const bool descending : {false, true}) {
        rankings.push_back(start);
        rankings.back().push_back({place, descending});
      }
    }
  }
  rankings.erase(rankings.begin());
  return rankings;
}

std::set<std::vector<Term>> ranks_in(const Problem& problem, const Factor& factor,
                                     const Ranking& places) {
  std::set<std::vector<Term>> ranks;
  for (const Node part : problem.graph->parts(factor.formula)) {
    const Gate& gate = problem.graph->gate(part);
    if (gate.kind == Gate::Kind::atom &&
        problem.vocabulary.relations[gate.predicate].role == Role::summed) {
      ranks.insert(rank_of(gate, places));
    }
  }
  return ranks;
}

/// Nothing unless some factor refers from its head to an earlier atom.
std::optional<Recursion> recursion_by(const Ranking& places, const proofs::Order& order,
                                      const Problem& problem, Budget& budget) {
  Recursion recursion{.places = places};
  bool has_loop = false;
  for (const Factor& factor : problem.factors) {
    const std::set<std::vector<Term>> ranks = ranks_in(problem, factor, places);
    const auto head = std::ranges::find_if(ranks, [&](const std::vector<Term>& rank) {
      return proofs::is_well_founded(problem, factor, rank, places, order, budget);
    });
    if (head == ranks.end() && !ranks.empty()) {
      return std::nullopt;
    }
    recursion.heads.push_back(ranks.empty() ? Head() : Head(*head));
    has_loop = has_loop || ranks.size() > 1;
  }
  return has_loop ? std::optional(std::move(recursion)) : std::nullopt;
}

std::map<PredicateId, Part> own_hard_formulas(const Problem& problem) {
  const auto is_summed_relation = [&](PredicateId predicate) {
    const Relation& relation = problem.vocabulary.relations[predicate];
    return relation.role == Role::summed && relation.domains.size() > 1;
  };
  std::map<PredicateId, Part> parts;
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    const Factor& factor = problem.factors[position];
    if (factor.weight || factor.use != Factor::Use::weighed) {
      continue;
    }
    const std::vector<PredicateId> predicates = predicates_in(*problem.graph, factor.formula);
    if (predicates.size() == 1 && is_summed_relation(predicates[0])) {
      parts[predicates[0]].factors.push_back(position);
      parts[predicates[0]].summed = predicates;
    }
  }
  return parts;
}

/// What `find` has collected when it ends, or when its steps do.
template <class Found>
std::vector<Found> collected(Budget& budget,
                             const std::function<void(std::vector<Found>&, Budget&)>& find) {
  std::vector<Found> found;
  run_on_share(budget, steps_for_orders, [&](Budget& share) { find(found, share); });
  return found;
}

}  // namespace

std::vector<Part> hidden_orders(const Problem& problem, Budget& budget) {
  return collected<Part>(budget, [&](std::vector<Part>& orders, Budget& share) {
    for (const auto& [predicate, part] : own_hard_formulas(problem)) {
      if (proofs::is_satisfied_by_an_order(problem_of(problem, part), share)) {
        orders.push_back(part);
      }
    }
  });
}

std::vector<Recursion> candidate_recursions(const Problem& problem, Budget& budget) {
  return collected<Recursion>(budget, [&](std::vector<Recursion>& recursions, Budget& share) {
    for (const proofs::Order& order : proofs::given_orders(problem, share)) {
      for (const Ranking& places : rankings_of(problem, order.domain)) {
        if (std::optional<Recursion> recursion = recursion_by(places, order, problem, share)) {
          recursions.push_back(std::move(*recursion));
          break;
        }
      }
    }
  });
}

}  // namespace aggcheck
