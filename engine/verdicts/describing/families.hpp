// Which of the added formulas decide a child's probability.
#pragma once

#include <set>
#include <vector>

#include "engine/verdicts/deciding/derivation.hpp"

namespace aggcheck::describing {

/// Given the predicates that it does not sum, the child is distributed in the whole model as it is
/// under these factors alone.
struct Family {
  PredicateId child;
  std::vector<std::size_t> factors;
  std::set<PredicateId> summed;
  /// The summed predicates that other added predicates rest on too.
  std::set<PredicateId> shared;
};

class Families {
 public:
  /// The outcome is that of the problem, whatever its answer.
  Families(const Problem& problem, std::set<PredicateId> children, const Outcome& outcome);

  /// Of any summed predicate, in time that grows with the family alone.
  [[nodiscard]] Family of(PredicateId child, Budget& budget) const;

 private:
  /// Predicates that are summed out together and share factors.
  struct Block {
    std::vector<PredicateId> members;
    std::vector<std::size_t> factors;
    /// The predicates of its factors that are summed out later.
    std::set<PredicateId> parents;
    /// The blocks that have a parent in this one.
    std::set<std::size_t> users;
  };

  /// The block and those that it rests on, through hidden parents or through all.
  [[nodiscard]] std::set<std::size_t> ancestry(std::size_t root, bool through_children,
                                               Budget& budget) const;

  std::set<PredicateId> children_;
  std::vector<Block> blocks_;
  std::map<PredicateId, std::size_t> block_of_;
};

}  // namespace aggcheck::describing
