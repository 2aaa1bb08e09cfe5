// Given the nodes that they share, the unnamed individuals of a plate are independent and alike. So
// an aggregator needs only their counts, whose weights are multinomial.
#pragma once

#include "engine/counting/bayes_nets/grounding.hpp"

namespace aggcheck {

/// The tables that stand for a plate with a tally and this many unnamed individuals, at least one.
[[nodiscard]] std::vector<Table> tally_tables(const Plate& plate, std::uint64_t unnamed,
                                              Budget& budget);

/// The same in balls, for a plate without parameters.
[[nodiscard]] std::vector<TableOf<Ball>> tally_tables(const Plate& plate, std::uint64_t unnamed,
                                                      long precision, Budget& budget);

}  // namespace aggcheck
