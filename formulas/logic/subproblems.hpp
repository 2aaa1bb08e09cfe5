// The smaller problems that a proof speaks of. Nothing here says that a step is sound: the checker
// tests each rule's side conditions itself.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "formulas/logic/problem.hpp"

namespace aggcheck {

/// Some factors of a problem, by position, and the predicates to sum out of them.
struct Part {
  std::vector<std::size_t> factors;
  std::vector<PredicateId> summed;
  /// Hard formulas of later parts, which this one takes as given.
  std::vector<std::size_t> assumed;
};

/// The predicates that the factors at these positions mention.
[[nodiscard]] std::set<PredicateId> predicates_of(const Problem& problem,
                                                  const std::vector<std::size_t>& factors);

/// The part as a problem of its own, in time that does not grow with the rest. It has all the
/// populations, but only the predicates of its factors, numbered anew in their old order. Summed
/// ones that the part does not list take the role `Vocabulary::unsummed`.
[[nodiscard]] Problem problem_of(const Problem& problem, const Part& part);

/// The problem whose claim is only that g is zero where it should be: it has no soft factors, and
/// holds all that it does not sum.
[[nodiscard]] Problem support_of(const Problem& problem);

/// A choice of free variables that splits the factors into one copy for each member of a domain.
struct Index {
  DomainId domain = 0;
  /// For each factor, a variable of that domain; none for a factor that stays whole.
  std::vector<std::optional<Term>> chosen;
};

/// The copy for each named member, in order, and then, if the population is open, the copy for a
/// newly named member that stands for any other.
[[nodiscard]] std::vector<Problem> cases_of(const Problem& problem, const Index& index,
                                            Budget& budget);

}  // namespace aggcheck
