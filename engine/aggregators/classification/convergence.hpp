// An aggregator can be approximated, uniformly in the counts, exactly when it has a limit along
// every row, along every column, and as min(n0, n1) grows. Every encoding has those limits.
#pragma once

#include "engine/aggregators/classification/pieces.hpp"

namespace aggcheck::aggregators {

/// n0 and n1 as polynomials in a variable t, which is on the axis of n0.
using Path = std::array<Polynomial, 2>;

/// `start + t * step`.
[[nodiscard]] Path line(const Counts& start, const Counts& step);

/// "(9*t, t)".
[[nodiscard]] std::string describe(const Path& path);

/// The pieces of the expression along the path, for large t: one for each residue class.
[[nodiscard]] Pieces tails(const Tree& tree, const Path& path, Budget& budget);

/// A sequence of counts along which the aggregator has a limit.
struct Trend {
  Path path;
  Real limit;
};

/// Those residue classes of the path on which a limit is proved.
[[nodiscard]] std::vector<Trend> trends(const Tree& tree, const Path& path, Budget& budget);

/// Two sequences that end up in one cell of any encoding, with different limits.
struct Divergence {
  Trend low;
  Trend high;

  /// No encoding has a smaller error.
  [[nodiscard]] Real error() const { return (high.limit - low.limit) / 2; }
};

struct Convergence {
  Answer converges = Answer::undecided;
  /// With `yes`: the limit as min(n0, n1) grows.
  Real limit;
  /// Present exactly with `no`.
  std::optional<Divergence> divergence;
};

/// Which limits must exist: those of rows and columns too, or only that as min(n0, n1) grows.
enum class Limits { all, interior };

/// `pieces` are those of the aggregator on its domain. A divergence counts only if its error is
/// above `tolerance`.
[[nodiscard]] Convergence convergence(const Tree& aggregator, const Pieces& pieces, Budget& budget,
                                      const Real& tolerance = 0, Limits limits = Limits::all);

}  // namespace aggcheck::aggregators
