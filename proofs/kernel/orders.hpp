// Total orders, however they are spelt, and recursion along one. These are the side conditions of
// the rules `order` and `recursion`. The engine asks them too, to find a step that will pass.
#pragma once

#include "formulas/logic/recursion.hpp"

namespace aggcheck::proofs {

/// Whether every factor that is not given is a hard formula over one summed predicate, and some
/// total order on two of its places satisfies them all at every size.
[[nodiscard]] bool is_satisfied_by_an_order(const Problem& problem, Budget& budget);

/// Atoms of one predicate that put the individuals of a domain in a total order.
struct Order {
  PredicateId predicate = 0;
  /// Constants, and at two places the variables 0 and 1. Of two different individuals, the atom
  /// holds exactly if the first comes before the second.
  std::vector<Term> pattern;
  DomainId domain = 0;
  /// Its value where both are the same individual, if that is settled.
  std::optional<bool> diagonal;
};

/// The orders that the given formulas make of their predicates.
[[nodiscard]] std::vector<Order> given_orders(const Problem& problem, Budget& budget);

/// Whether each summed predicate in the factors has the domain at this place.
[[nodiscard]] bool can_be_ranked(const Problem& problem, std::size_t place, DomainId domain);

/// Whether each summed atom of the factor is a head, or else matters only where it is ranked before
/// the heads. Each of the places must be one that `can_be_ranked`.
[[nodiscard]] bool is_well_founded(const Problem& problem, const Factor& factor,
                                   const std::vector<Term>& head,
                                   const std::vector<RankedPlace>& places, const Order& order,
                                   Budget& budget);

}  // namespace aggcheck::proofs
