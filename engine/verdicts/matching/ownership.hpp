// Which child each formula of a comparison belongs to.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "engine/verdicts/deciding/predicate_graph.hpp"
#include "formulas/matching/blocks.hpp"

namespace aggcheck {

/// Factors that hidden predicates tie together, or one that has none.
struct Cluster {
  /// Its factors and its hidden predicates.
  Part part;
  /// The children and the inputs that it mentions.
  std::set<PredicateId> visible;
};

using Clusters = std::vector<const Cluster*>;

/// Some children with the clusters that are meant to define them.
struct Family {
  std::vector<PredicateId> children;
  std::vector<const Cluster*> clusters;
};

class Ownership {
 public:
  Ownership(const Comparison& whole, const Blocks& blocks);

  /// One for each cluster that mentions no child. Then one for each child, the parents first, with
  /// the clusters in which it is the last.
  [[nodiscard]] std::vector<Family> families() const;

  enum class Givens {
    near,       ///< those over the family's own predicates
    connected,  ///< and a few that lead on from them
    all,        ///< all but those of other children
  };

  [[nodiscard]] Part block_of(const Family& family, Givens givens) const;

  /// The choices among its parents' clusters that may be there to cancel a family's side effect:
  /// those written after its own, those with a quantifier, all, and any few.
  [[nodiscard]] std::vector<Clusters> compensations(const Family& family,
                                                    const Clusters& candidates) const;

 private:
  void add_cluster(std::size_t start, std::vector<bool>& taken);
  [[nodiscard]] std::vector<std::size_t> givens_for(std::set<PredicateId> predicates,
                                                    Givens givens) const;

  const Comparison& whole_;
  const Blocks& blocks_;
  PredicateGraph graph_;
  std::vector<Cluster> clusters_;
  std::map<PredicateId, std::vector<std::size_t>> givens_of_;
  /// Given formulas about the sizes.
  std::vector<std::size_t> bare_givens_;
};

}  // namespace aggcheck
