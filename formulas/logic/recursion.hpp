// Definitions that refer to themselves, such as M(x,y) <=> ... M(u,y) ..., with the loop cut.
#pragma once

#include "formulas/logic/problem.hpp"

namespace aggcheck {

/// An argument place of the summed predicates, by which their atoms are ranked.
struct RankedPlace {
  std::size_t place = 0;
  /// Whether an atom comes earlier when its individual there comes later in the order.
  bool descending = false;
};

/// A free variable of a factor for each ranked place. The summed atoms that have just these are the
/// factor's *heads*: what it defines. A factor that defines nothing has none.
using Head = std::optional<std::vector<Term>>;

struct Recursion {
  /// The most significant comes first.
  std::vector<RankedPlace> places;
  /// For each factor.
  std::vector<Head> heads;
};

/// The arguments of a summed atom at the ranked places.
[[nodiscard]] std::vector<Term> rank_of(const Gate& atom, const std::vector<RankedPlace>& places);

/// The problem in which each summed atom that is no head belongs to a stand-in: a new predicate
/// that is not summed. The stand-ins follow the old predicates, in the order of their originals.
[[nodiscard]] Problem with_loops_cut(const Problem& problem, const Recursion& recursion,
                                     Budget& budget);

}  // namespace aggcheck
