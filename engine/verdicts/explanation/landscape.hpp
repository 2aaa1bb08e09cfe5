// The aggregator and the side effect on a grid of counts. The numbers are for pictures only.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {

class Budget;
struct PosedQuestion;
struct Verdict;

/// n0 and n1.
using Split = std::array<std::uint64_t, 2>;

struct Sample {
  /// The base or an empty population excludes a world; the addition may make it impossible.
  enum class Kind { possible, impossible, excluded };

  Split counts{};
  Kind kind = Kind::possible;
  std::optional<double> probability;
  /// The log of g over g at the possible split of the same size that has the least n1.
  std::optional<double> side_effect;
};

struct Landscape {
  /// What n0 and n1 count, and the propositional child if there is just one.
  std::array<std::string, 2> types;
  std::optional<std::string> child;
  /// The values on each axis: the small ones, and those near the threshold and the counterexample.
  std::vector<std::uint64_t> counts;
  std::vector<Sample> samples;
  std::uint64_t threshold = 0;
  std::vector<Split> counterexample;
  /// The values that stand in for the parameters.
  Valuation parameters;
};

/// Nothing unless the question is decided, and g, or its factor for one member of an index, is a
/// function of just two counts.
[[nodiscard]] std::optional<Landscape> landscape_of(const PosedQuestion& posed,
                                                    const Verdict& verdict, Budget& budget);

}  // namespace aggcheck
