// The binomial theorem with limits on the counts.
#pragma once

#include <vector>

#include "engine/algebra/closed_form.hpp"
#include "engine/algebra/piecewise.hpp"

namespace aggcheck {

/// One type that an individual may take.
struct Option {
  /// The log of the factor for each individual that takes it.
  Real log_factor;
  /// How many may take it.
  Interval count;
};

/// The total weight of all ways to give each of m individuals an option, where m is the value of
/// the axis. It has the empty form exactly where there is no way.
[[nodiscard]] Piecewise<ClosedForm> multinomial_sum(const std::vector<Option>& options, AxisId axis,
                                                    Budget& budget);

}  // namespace aggcheck
