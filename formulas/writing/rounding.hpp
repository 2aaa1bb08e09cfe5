// What it costs to write weights as decimals. If weight i is off by e_i and its formula has N_i
// groundings, the errors in the log-weights of any two worlds differ by at most the sum of
// |e_i| N_i. So no probability, conditional or not, changes by more than the exp of that sum.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "formulas/syntax/expression.hpp"

namespace aggcheck {

struct RoundedWeight {
  /// Which of the text's soft formulas it is, counted from 0.
  std::size_t formula = 0;
  Expression exact;
  Rational written;
  /// The domain of each of the formula's free variables.
  std::vector<std::string> domains;
};

/// All numbers are rounded up.
struct RoundingCost {
  /// The sum, as a weight in the sizes, such as `2.3e-17*size(person)`.
  std::string exponent;
  /// At least its value when no domain has more than `example_members`.
  std::string at_example;

  static constexpr int example_members = 1000;
};

[[nodiscard]] RoundingCost cost_of(const std::vector<RoundedWeight>& roundings);

/// The bound as a sentence, without a final stop.
[[nodiscard]] std::string to_string(const RoundingCost& cost);

}  // namespace aggcheck
