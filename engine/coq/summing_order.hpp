// The order in which Coq sums the added atoms of a counterexample out.
#pragma once

#include "engine/coq/claim.hpp"

namespace aggcheck::coq {

/// For each population.
using Sizes = std::vector<std::uint64_t>;
/// A predicate of the claim, and a member for each of its places.
using GroundAtom = std::pair<PredicateId, std::vector<std::uint64_t>>;

/// All atoms of a predicate, with the first so many members at each place.
[[nodiscard]] std::vector<GroundAtom> atoms_over(PredicateId predicate, const Sizes& members,
                                                 Budget& budget);

/// The first is summed out last. Throws NotCovered if Coq would take many minutes.
[[nodiscard]] std::vector<GroundAtom> summing_order(const Claim& claim, const Sizes& sizes,
                                                    Budget& budget);

}  // namespace aggcheck::coq
