// The last resort: looking for a counterexample size by size. It can refute, but never prove.
#pragma once

#include <functional>
#include <set>

#include "engine/verdicts/deciding/derivation.hpp"

namespace aggcheck {

/// Told the number of individuals that the search has reached.
using Progress = std::function<void(std::uint64_t)>;

/// The least number of individuals in a world, not counting those of fixed domains.
[[nodiscard]] std::uint64_t fewest_members(const Vocabulary& vocabulary);

/// The open populations that a variable ranges over, or whose size a weight has.
[[nodiscard]] std::set<DomainId> populations_in_use(const Problem& problem);

/// A refutation, or else undecided with the obstacle and the sizes covered. Each size goes through
/// the one pipeline, with as few populations closed as will give the problem a unary form.
[[nodiscard]] Outcome search(const Problem& problem, Obstacle obstacle, Budget& budget,
                             const Progress& progress);

}  // namespace aggcheck
