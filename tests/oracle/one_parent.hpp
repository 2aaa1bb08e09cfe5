// The factors U_b and the saturation of a trial from the family `one_parent`, by grounding one
// world for each pair of counts.
#pragma once

#include <optional>
#include <vector>

#include "oracle/world.hpp"

namespace oracle {

struct Split {
  std::size_t n0 = 0;
  std::size_t n1 = 0;
};

/// The log of U_b; nothing where U_b is zero.
[[nodiscard]] std::optional<Weight> log_u(const Trial& trial, bool child, Split split,
                                          Effort& effort);

/// Whether g is positive at both splits and the child's distributions there differ.
[[nodiscard]] bool aggregator_differs(const Trial& trial, Split first, Split second,
                                      Effort& effort);

/// The least S that no size refutes, going up to `most` individuals or until the effort runs out.
[[nodiscard]] std::size_t least_saturation_seen(const Trial& trial, Effort effort,
                                                std::size_t most);

}  // namespace oracle
