// The small problem that the counter's rules rewrite.
//
// Its value is the mean weight of a world. A mean, unlike a total, does not change with the atoms
// that no formula tests, so no rule has to keep track of them.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "formulas/logic/graph.hpp"
#include "formulas/numbers/real.hpp"

namespace aggcheck {

/// One factor for each way to give distinct individuals to the variables of a formula without
/// quantifiers. Variables are terms of the kind `individual`. Their domains are *sorts*: disjoint
/// sets of individuals, none of which is a constant.
struct LiftedFactor {
  /// The numbers for true and false are exp(weight) and 1, or 1 and 0, or 1 and -1.
  enum class Kind : std::uint8_t { soft, hard, alternating };

  Node formula;
  std::vector<Term> variables;
  Kind kind = Kind::hard;
  /// Unless this is zero, the factor has one variable, which is in each of its atoms and ranges
  /// over a *cohort*: `members` individuals of its sort that are in no other cohort.
  std::size_t cohort = 0;
  std::uint64_t members = 0;
  Real weight;

  friend auto operator<=>(const LiftedFactor&, const LiftedFactor&) = default;
};

using LiftedFactors = std::vector<LiftedFactor>;
using SortSizes = std::map<DomainId, std::uint64_t>;

struct LiftedProblem {
  LiftedFactors factors;
  SortSizes sizes;

  friend auto operator<=>(const LiftedProblem&, const LiftedProblem&) = default;
};

/// Individuals of one sort with the same factors of their own, which may be none.
struct Cohort {
  std::uint64_t size = 0;
  LiftedFactors factors;
};

/// Lists of positions: the classes of items that are linked by sharing a key.
[[nodiscard]] std::vector<std::vector<std::size_t>> linked_classes(
    const std::vector<std::vector<std::uint32_t>>& keys);

/// The factors that hold for a whole sort.
[[nodiscard]] LiftedFactors common_factors(const LiftedFactors& factors);

/// They cover the sort, and none is empty. Their factors are no longer marked as a cohort's.
[[nodiscard]] std::vector<Cohort> cohorts_of(const LiftedProblem& problem, DomainId sort);

/// The factors with the sizes of just the sorts that they range over.
[[nodiscard]] LiftedProblem over_sizes(LiftedFactors factors, const SortSizes& sizes);

/// The steps that keep the value of a problem, and the tests for its shape.
class Rewriter {
 public:
  Rewriter(FormulaGraph& graph, Budget& budget) : graph_(graph), budget_(budget) {}

  [[nodiscard]] std::vector<Node> atoms_of(Node formula) const;
  /// In the order of their first places.
  [[nodiscard]] std::vector<Term> variables_of(Node atom) const;
  /// The atom with its variables numbered in order. Two atoms have a ground atom in common exactly
  /// if they are of one family.
  [[nodiscard]] Node family_of(Node atom) const;
  [[nodiscard]] Node with_atoms(Node formula, const std::function<Node(Node)>& image) const;

  /// Every variable is then in its formula, and every factor has a grounding. Equal factors are
  /// merged, and families that a hard literal settles are put in.
  [[nodiscard]] LiftedFactors simplified(const LiftedProblem& problem) const;

  /// The classes of factors that share families with at least `least_variables` variables.
  [[nodiscard]] std::vector<LiftedFactors> parts(const LiftedFactors& factors,
                                                 std::size_t least_variables) const;

  /// For each of some linked factors, a variable that is in all its atoms and has one place in each
  /// family. Atoms of the family `ignored` need not have it.
  [[nodiscard]] std::optional<std::vector<Term>> index_of(const LiftedFactors& factors,
                                                          Node ignored = {}) const;

  /// A constant that no factor has.
  [[nodiscard]] Term new_member(const LiftedFactors& factors, DomainId sort) const;
  /// The copy of a factor for one individual.
  [[nodiscard]] LiftedFactor at_member(LiftedFactor factor, Term variable, Term member) const;

  /// The factors for a sort that is the disjoint union of `pieces`. They must have no cohorts.
  [[nodiscard]] LiftedFactors divided(const LiftedFactors& factors, DomainId sort,
                                      const std::vector<DomainId>& pieces) const;

 private:
  void add_trimmed(LiftedFactor factor, const SortSizes& sizes, LiftedFactors& trimmed) const;
  /// False if there is nothing to put in.
  bool put_in_literals(LiftedFactors& factors) const;

  FormulaGraph& graph_;
  Budget& budget_;
};

}  // namespace aggcheck
