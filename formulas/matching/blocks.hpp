// The smaller claims that a proof of a comparison speaks of. Nothing here says that a step is
// sound: the checker tests each rule's side conditions itself.
//
// A block is a part of the comparison. It lists its factors, but for the counted ones, and as
// `summed` its own children and hidden predicates. It has the laws of those children.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "formulas/logic/subproblems.hpp"
#include "formulas/matching/comparison.hpp"

namespace aggcheck {

/// Each function takes time that does not grow with the other blocks.
class Blocks {
 public:
  explicit Blocks(const Comparison& whole);

  /// Null unless the predicate is a node of the specification.
  [[nodiscard]] const PlacedLaw* law_of(PredicateId predicate) const;

  /// All that its factors and its laws mention.
  [[nodiscard]] std::set<PredicateId> family_of(const Part& block) const;

  /// The children in its family that are not its own.
  [[nodiscard]] std::vector<PredicateId> foreign_children(const Part& block) const;

  /// The block as a comparison, with the other children held.
  [[nodiscard]] Comparison comparison_of(const Part& block) const;

  /// What shows that the block's u is its r times a positive function of the inputs. It takes
  /// nothing if two models have the same factors in it.
  struct Premises {
    /// Its comparison, without the formulas over held predicates alone. Absent with no child.
    std::optional<Comparison> local;
    /// For each model: summing the block out leaves a positive function of the inputs. There are
    /// none where the comparison says that already.
    std::vector<Problem> normalisers;
  };
  [[nodiscard]] Premises premises_of(const Part& block) const;

 private:
  [[nodiscard]] std::vector<std::size_t> with_counts(const Part& block) const;
  [[nodiscard]] Problem normaliser_of(const Part& block, Factor::Use side) const;

  const Comparison& whole_;
  std::map<PredicateId, const PlacedLaw*> laws_;
};

/// The comparison with one law for each ground child, and each counted factor's position as its
/// count. The factors at the `ignored` positions, which ascend, are left out. Throws
/// OutsideFragment if an index ranges over an open population.
[[nodiscard]] Comparison with_ground_laws(const Comparison& comparison,
                                          const std::vector<std::size_t>& ignored, Budget& budget);

/// The problem with an atom of a new held predicate for each outermost quantified subformula over
/// held predicates that has a free variable and relates two individuals. Those that differ only in
/// the names of their variables get one predicate. Every world is a world of the result too.
[[nodiscard]] Problem without_inner_relations(const Problem& problem, Budget& budget);

}  // namespace aggcheck
