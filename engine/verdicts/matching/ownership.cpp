#include "engine/verdicts/matching/ownership.hpp"

#include <algorithm>

#include "engine/verdicts/deciding/attempt.hpp"

namespace aggcheck {

Ownership::Ownership(const Comparison& whole, const Blocks& blocks)
    : whole_(whole), blocks_(blocks), graph_(whole.problem) {
  std::vector<bool> taken(whole.problem.factors.size());
  for (std::size_t factor = 0; factor < taken.size(); ++factor) {
    const Factor::Use use = whole.problem.factors[factor].use;
    if (use == Factor::Use::given) {
      for (const PredicateId predicate : graph_.predicates_of[factor]) {
        givens_of_[predicate].push_back(factor);
      }
      if (graph_.predicates_of[factor].empty()) {
        bare_givens_.push_back(factor);
      }
    } else if (use != Factor::Use::counted && !taken[factor]) {
      add_cluster(factor, taken);
    }
  }
}

void Ownership::add_cluster(std::size_t start, std::vector<bool>& taken) {
  Cluster cluster{.part = {.factors = {start}}};
  std::set<PredicateId> hidden;
  taken[start] = true;
  for (std::size_t next = 0; next < cluster.part.factors.size(); ++next) {
    for (const PredicateId predicate : graph_.predicates_of[cluster.part.factors[next]]) {
      if (whole_.problem.vocabulary.relations[predicate].role != Role::summed) {
        cluster.visible.insert(predicate);
      } else if (hidden.insert(predicate).second) {
        for (const std::size_t factor : graph_.factors_of[predicate]) {
          if (!taken[factor]) {
            taken[factor] = true;
            cluster.part.factors.push_back(factor);
          }
        }
      }
    }
  }
  cluster.part.summed.assign(hidden.begin(), hidden.end());
  clusters_.push_back(std::move(cluster));
}

std::vector<Family> Ownership::families() const {
  std::vector<Family> of_children;
  std::map<PredicateId, std::size_t> ranks;
  const auto add = [&](PredicateId child) {
    if (ranks.try_emplace(child, of_children.size()).second) {
      of_children.push_back({.children = {child}});
    }
  };
  for (const PlacedLaw& placed : whole_.laws) {
    add(placed.law->child);
  }
  const std::vector<Relation>& relations = whole_.problem.vocabulary.relations;
  for (PredicateId predicate = 0; predicate < relations.size(); ++predicate) {
    if (relations[predicate].role == Role::varied) {
      add(predicate);
    }
  }
  std::vector<Family> result;
  for (const Cluster& cluster : clusters_) {
    std::optional<std::size_t> last;
    for (const PredicateId predicate : cluster.visible) {
      if (const auto rank = ranks.find(predicate); rank != ranks.end()) {
        last = std::max(last.value_or(0), rank->second);
      }
    }
    (last ? of_children[*last] : result.emplace_back()).clusters.push_back(&cluster);
  }
  result.insert(result.end(), of_children.begin(), of_children.end());
  return result;
}

std::vector<std::size_t> Ownership::givens_for(std::set<PredicateId> predicates,
                                               Givens givens) const {
  constexpr std::size_t most_connected = 32;
  if (givens == Givens::all) {
    std::vector<std::size_t> all = factors_with(whole_.problem, Factor::Use::given);
    std::erase_if(all, [&](std::size_t factor) {
      return std::ranges::any_of(graph_.predicates_of[factor], [&](PredicateId predicate) {
        return whole_.problem.vocabulary.relations[predicate].role == Role::varied &&
               !predicates.contains(predicate);
      });
    });
    return all;
  }
  std::set<std::size_t> found(bare_givens_.begin(), bare_givens_.end());
  std::vector<PredicateId> waiting(predicates.begin(), predicates.end());
  for (std::size_t next = 0; next < waiting.size(); ++next) {
    const auto own = givens_of_.find(waiting[next]);
    if (own == givens_of_.end()) {
      continue;
    }
    for (const std::size_t factor : own->second) {
      const std::vector<PredicateId>& mentioned = graph_.predicates_of[factor];
      if (givens == Givens::connected && found.size() < most_connected) {
        std::ranges::copy_if(mentioned, std::back_inserter(waiting),
                             [&](PredicateId other) { return predicates.insert(other).second; });
      }
      if (std::ranges::all_of(mentioned,
                              [&](PredicateId other) { return predicates.contains(other); })) {
        found.insert(factor);
      }
    }
  }
  return {found.begin(), found.end()};
}

std::vector<Clusters> Ownership::compensations(const Family& family,
                                               const Clusters& candidates) const {
  constexpr std::size_t most_combined = 5;
  const auto is_counting = [&](const Cluster* cluster) {
    const FormulaGraph& graph = *whole_.problem.graph;
    return std::ranges::any_of(
        graph.parts(whole_.problem.factors[cluster->part.factors[0]].formula),
        [&](Node part) { return graph.gate(part).kind == Gate::Kind::at_least; });
  };
  const auto is_later = [&](const Cluster* cluster) {
    return !family.clusters.empty() && cluster > family.clusters[0];
  };
  std::vector<Clusters> guesses;
  const auto add = [&](const auto& test) {
    Clusters guess;
    std::ranges::copy_if(candidates, std::back_inserter(guess), test);
    if (!guess.empty() && std::ranges::find(guesses, guess) == guesses.end()) {
      guesses.push_back(std::move(guess));
    }
  };
  add(is_later);
  add(is_counting);
  add([](const Cluster*) { return true; });
  for (unsigned bits = 1; candidates.size() <= most_combined && bits >> candidates.size() == 0;
       ++bits) {
    add([&](const Cluster* cluster) {
      return ((bits >> (std::ranges::find(candidates, cluster) - candidates.begin())) & 1U) != 0;
    });
  }
  return guesses;
}

Part Ownership::block_of(const Family& family, Givens givens) const {
  Part block{.summed = family.children};
  for (const Cluster* cluster : family.clusters) {
    const Part& part = cluster->part;
    block.factors.insert(block.factors.end(), part.factors.begin(), part.factors.end());
    block.summed.insert(block.summed.end(), part.summed.begin(), part.summed.end());
  }
  const std::vector<std::size_t> given = givens_for(blocks_.family_of(block), givens);
  return with_factors(std::move(block), given);
}

}  // namespace aggcheck
