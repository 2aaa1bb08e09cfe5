// Sampling an equation on a grid over the range of its unknown. Each change of sign is narrowed by
// bisection: by the intermediate value theorem it holds a root, if the narrow stretch lies in the
// domain. There is no root only if each point of the grid, and each stretch between two, is proved
// to lie outside the domain or to have one strict sign.
#pragma once

#include <map>
#include <set>

#include "engine/algebra/root_probe.hpp"

namespace aggcheck::algebra {

class RootGrid {
 public:
  /// The grid has the `points` besides its own.
  RootGrid(RootProbe& probe, std::set<Rational> points, Budget& budget);

  /// Roots at the points of the grid and between them. There may be others.
  [[nodiscard]] std::vector<ExactOrBall> search();

  /// Whether that is proved by the signs that `search` has found.
  [[nodiscard]] bool has_no_root();

 private:
  std::optional<ExactOrBall> bisect(Rational low, Rational high, int at_low);

  RootProbe& probe_;
  const Equation& equation_;
  std::set<Rational> grid_;
  std::map<Rational, std::optional<int>> signs_;
  Budget& budget_;
};

}  // namespace aggcheck::algebra
