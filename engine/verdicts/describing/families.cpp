// Each factor belongs to the group of its predicates that the derivation sums out first; what it
// does not sum out soundly forms a last group. The sum over a sound group does not change with the
// later groups, so given the predicates that are not added, the groups form a Bayes net. A child's
// conditional is then that of its own block and of the hidden blocks above it. That fails only if a
// parent says something about one of these, which takes a shared one; then all ancestors count.
#include "engine/verdicts/describing/families.hpp"

#include <algorithm>

#include "engine/verdicts/deciding/predicate_graph.hpp"

namespace aggcheck::describing {
namespace {

/// The position of each summed predicate's group.
std::map<PredicateId, std::size_t> ranks_of(const Problem& problem, const Outcome& outcome) {
  std::map<std::string, std::size_t> by_name;
  std::size_t groups = 0;
  // The order of a refutation at one small size says nothing about the others.
  if (outcome.proof && outcome.proof->closed.empty()) {
    for (const std::vector<std::string>& group : summation_order(*outcome.proof)) {
      for (const std::string& name : group) {
        by_name.emplace(name, groups);
      }
      ++groups;
    }
  }
  std::map<PredicateId, std::size_t> ranks;
  const std::vector<Relation>& relations = problem.vocabulary.relations;
  for (PredicateId predicate = 0; predicate < relations.size(); ++predicate) {
    if (relations[predicate].role == Role::summed) {
      ranks[predicate] = by_name.try_emplace(relations[predicate].name, groups).first->second;
    }
  }
  return ranks;
}

}  // namespace

Families::Families(const Problem& problem, std::set<PredicateId> children, const Outcome& outcome)
    : children_(std::move(children)) {
  const PredicateGraph graph(problem);
  const std::map<PredicateId, std::size_t> ranks = ranks_of(problem, outcome);
  std::multimap<std::size_t, PredicateId> in_order;
  for (const auto& [predicate, rank] : ranks) {
    in_order.emplace(rank, predicate);
  }
  std::vector<bool> taken(problem.factors.size());
  const auto take = [&](std::size_t factor, std::size_t rank, Block& block) {
    taken[factor] = true;
    block.factors.push_back(factor);
    for (const PredicateId other : graph.predicates_of[factor]) {
      if (ranks.contains(other) && ranks.at(other) > rank) {
        block.parents.insert(other);
      } else if (ranks.contains(other) && block_of_.emplace(other, blocks_.size()).second) {
        block.members.push_back(other);
      }
    }
  };
  for (const auto& [rank, first] : in_order) {
    if (!block_of_.emplace(first, blocks_.size()).second) {
      continue;
    }
    Block block{.members = {first}};
    for (std::size_t next = 0; next < block.members.size(); ++next) {
      for (const std::size_t factor : graph.factors_of[block.members[next]]) {
        if (!taken[factor]) {
          take(factor, rank, block);
        }
      }
    }
    blocks_.push_back(std::move(block));
  }
  for (std::size_t user = 0; user < blocks_.size(); ++user) {
    for (const PredicateId parent : blocks_[user].parents) {
      blocks_[block_of_.at(parent)].users.insert(user);
    }
  }
}

std::set<std::size_t> Families::ancestry(std::size_t root, bool through_children,
                                         Budget& budget) const {
  std::set<std::size_t> found{root};
  // A parent's block comes later, so the loop reaches what it inserts.
  for (auto next = found.begin(); next != found.end(); ++next) {
    const Block& block = blocks_[*next];
    budget.spend(4 * (block.members.size() + block.factors.size() + block.parents.size()));
    for (const PredicateId parent : block.parents) {
      if (through_children || !children_.contains(parent)) {
        found.insert(block_of_.at(parent));
      }
    }
  }
  return found;
}

Family Families::of(PredicateId child, Budget& budget) const {
  const std::size_t root = block_of_.at(child);
  const std::set<std::size_t> own = ancestry(root, false, budget);
  const auto is_own = [&](std::size_t block) { return own.contains(block); };
  Family family{.child = child};
  for (const std::size_t block : own) {
    const bool shared = block != root && !std::ranges::all_of(blocks_[block].users, is_own);
    for (const PredicateId member : blocks_[block].members) {
      if (member != child && (shared || children_.contains(member))) {
        family.shared.insert(member);
      }
    }
  }
  for (const std::size_t block : family.shared.empty() ? own : ancestry(root, true, budget)) {
    const std::vector<std::size_t>& factors = blocks_[block].factors;
    family.factors.insert(family.factors.end(), factors.begin(), factors.end());
    for (const PredicateId member : blocks_[block].members) {
      if (is_own(block) || !children_.contains(member)) {
        family.summed.insert(member);
      }
    }
  }
  std::ranges::sort(family.factors);
  return family;
}

}  // namespace aggcheck::describing
