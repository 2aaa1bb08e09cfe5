// The proof of one family's block: that the two sides agree on it, and that it is normalised.
#pragma once

#include "engine/verdicts/deciding/derivation.hpp"
#include "engine/verdicts/matching/ownership.hpp"

namespace aggcheck {

/// For the normalisers of a block that is not proved anyway, and for each guess at compensation.
inline constexpr std::uint64_t steps_per_guess = 1'000'000;

/// How far a family's block is proved.
struct Standing {
  Family family;
  Part block;
  /// The proof of the local comparison, if the block has one.
  std::vector<Step> local;
  std::vector<Step> normalisers;
  bool agrees = false;
  bool normalised = false;
  Obstacle obstacle;

  [[nodiscard]] bool proved() const { return agrees && normalised; }
};

/// Tries the block with the near given formulas, and then with the connected ones. The comparison
/// and the normalisers of each try get `steps`.
[[nodiscard]] Standing prove_family(const Family& family, const Blocks& blocks,
                                    const Ownership& ownership, std::uint64_t steps,
                                    Budget& budget);

}  // namespace aggcheck
