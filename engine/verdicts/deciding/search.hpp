// The last resort: looking for a counterexample size by size. It can refute, but never prove.
#pragma once

#include <functional>

#include "engine/verdicts/deciding/derivation.hpp"

namespace aggcheck {

/// Told the number of individuals that the search has reached.
using Progress = std::function<void(std::uint64_t)>;

/// A refutation, or else undecided with the obstacle and the sizes covered. Each size goes through
/// the one pipeline, with as few populations closed as will give the problem a unary form.
[[nodiscard]] Outcome search(const Problem& problem, Obstacle obstacle, Budget& budget,
                             const Progress& progress);

}  // namespace aggcheck
