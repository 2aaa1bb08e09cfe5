// Hidden predicates that pick one instance, each with the same probability.
#pragma once

#include "engine/aggregators/synthesis/instances.hpp"

namespace aggcheck::aggregators {

struct Selector {
  std::vector<Argument> variables;
  /// That these variables are the instance that is picked.
  Conjuncts picks;

  /// That an instance is picked and satisfies the formula.
  [[nodiscard]] Formula picked(const Formula& formula) const;
};

/// Adds a selector to the encoding. It picks nobody with the weight `nobody`, beside a weight of
/// one for each instance. Where an atom bears on the number of candidates, that weight must be
/// zero, and the base must allow no more instances than `most`.
[[nodiscard]] Selector add_selector(Encoding& encoding, const Site& site, const Real& nobody,
                                    std::optional<std::uint64_t> most);

}  // namespace aggcheck::aggregators
