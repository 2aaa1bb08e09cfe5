// The last resort: looking for a counterexample size by size. It can refute, but never prove.
#pragma once

#include <functional>
#include <set>

#include "engine/verdicts/deciding/derivation.hpp"

namespace aggcheck {

/// Told the number of individuals that the search has reached.
using Progress = std::function<void(std::uint64_t)>;

/// The open populations that some variable ranges over.
[[nodiscard]] std::set<DomainId> populations_in_use(const Problem& problem);

/// A refutation, or else undecided with the obstacle and the sizes covered. Each size goes through
/// the one pipeline, with as few populations closed as will give the problem a unary form.
[[nodiscard]] Outcome search(const Problem& problem, Obstacle obstacle, Budget& budget,
                             const Progress& progress);

}  // namespace aggcheck
