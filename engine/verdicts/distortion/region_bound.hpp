// How high and how low log g can be on a region: the points of a box whose counts add up to the
// sizes.
#pragma once

#include <optional>
#include <vector>

#include "engine/algebra/closed_form.hpp"
#include "engine/verdicts/distortion/bounds.hpp"

namespace aggcheck::distortion {

/// The axes of one population, and the number of unnamed individuals that they share.
struct Headcount {
  std::vector<AxisId> axes;
  std::uint64_t total = 0;
};
using Headcounts = std::vector<Headcount>;

/// The least box around the region; nothing if that is empty.
[[nodiscard]] std::optional<Box> region_of(Box box, const Headcounts& headcounts);

/// Of log g, or of its negative.
struct Estimate {
  /// A point of the region, and the value there. That ball may enclose everything.
  Point point;
  Ball value;
  /// No point of the region has more.
  Extended bound;
  /// The count on which to halve the region; absent if the value is the same throughout.
  std::optional<AxisId> cut;
};

/// The form of g on one cell, where it is positive.
class CellForm {
 public:
  /// It serves for any totals of the headcounts.
  CellForm(const ClosedForm& form, const Box& cell, const Headcounts& headcounts, Budget& budget);

  [[nodiscard]] bool is_constant() const { return constant_.has_value(); }

  /// `sign` is 1 for log g, and -1 for its negative. The region comes from `region_of`.
  [[nodiscard]] Estimate estimate(const Box& region, const Headcounts& headcounts, int sign,
                                  Budget& budget) const;

  using Monomials = std::vector<std::pair<Powers, Ball>>;

 private:
  struct Summand {
    Monomials coefficient;
    Monomials exponent;
  };

  [[nodiscard]] Box coordinates(Box box, const Headcounts& headcounts) const;
  [[nodiscard]] Ball log_at(const Point& point, const Headcounts& headcounts,
                            const Ball& shift) const;

  std::vector<Summand> summands_;
  /// For some headcounts, by position, the axis that stands for its total in the summands.
  std::map<std::size_t, AxisId> pivots_;
  std::vector<AxisId> mentioned_;
  /// The log of a form without counts.
  std::optional<Ball> constant_;
  std::uint64_t steps_ = 0;
};

}  // namespace aggcheck::distortion
