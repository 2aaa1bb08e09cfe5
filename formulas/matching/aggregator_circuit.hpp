// An aggregator's value at one split, and its circuit for all splits.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>

#include "formulas/aggregators/tree.hpp"
#include "formulas/budget.hpp"
#include "formulas/matching/circuit.hpp"

namespace aggcheck {

/// Nothing where it is undefined, or where a sign or a floor cannot be settled.
[[nodiscard]] std::optional<Real> exact_value(const aggregators::Tree& tree, const Real& n0,
                                              const Real& n1, Budget& budget);

/// A probability is no ratio of two circuits, as far as can be seen.
class NoCircuit : public std::exception {};

/// How a circuit sees the counts. Each is n0, n1 or n.
struct CountWires {
  std::function<Circuit::Wire(aggregators::Tree::Kind)> count;
  /// 1 where the count reaches a positive bound, and 0 elsewhere.
  std::function<Circuit::Wire(aggregators::Tree::Kind, std::uint64_t)> reaches;
};

/// The ratio equals the aggregator wherever that is defined. Throws NoCircuit.
[[nodiscard]] Circuit::Ratio circuit_of(const aggregators::Tree& tree, const CountWires& counts,
                                        Circuit& circuit, Budget& budget);

}  // namespace aggcheck
