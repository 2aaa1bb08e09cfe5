// The aggregators that hidden unary predicates are known to give exactly. They are recognised by
// their form on one unbounded piece, and may be constant on other cells.
#pragma once

#include "engine/aggregators/classification/tiling.hpp"

namespace aggcheck::aggregators {

struct Mechanism {
  enum class Kind {
    /// Each individual fires by itself: `p + (q - p) * a^n0 * b^n1`, as in noisy-OR and noisy-AND.
    /// Several independent causes give a polynomial in such products, as `(1 - b^n1)^2` is.
    causes,
    /// At most one individual is picked: `(p*n0 + q*n1 + r*c) / (n + c)`, as in the average.
    selector,
  };

  Kind kind = Kind::causes;
  /// For each cause in turn, a and b: the chances that a false and a true parent do not fire it.
  /// For a selector, c: the weight of picking nobody.
  std::vector<Real> weights;
  /// P(B = 1) after each outcome. For causes, bit i of the place says that no parent fires cause
  /// i. For a selector, p, q and r: it picks a false parent, a true one, nobody.
  std::vector<Real> chances;
  /// The mechanism is their one formula.
  std::vector<Tile> tiles;
};

/// `pieces` are those of the aggregator on its domain.
[[nodiscard]] std::optional<Mechanism> find_mechanism(const Tree& aggregator, const Pieces& pieces,
                                                      Budget& budget);

}  // namespace aggcheck::aggregators
