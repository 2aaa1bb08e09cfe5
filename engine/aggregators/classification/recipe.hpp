// The aggregators that a hidden order is known to give exactly: those that choose, by comparisons
// and remainders of the counts, among constants, sigmoids of polynomials, and mechanisms.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/aggregators/classification/mechanism.hpp"
#include "engine/aggregators/classification/premises.hpp"

namespace aggcheck::aggregators {

/// A coin that is true with probability `sigmoid(log_odds)`.
struct Logistic {
  Polynomial log_odds;
  /// P(B = 1) after each of its values.
  Real if_false;
  Real if_true;
};

struct RecipeCase {
  /// The case applies where one of them holds.
  std::vector<Premise> premises;
  std::variant<Real, Logistic, Mechanism> law;
};

/// The cases exclude each other. Where none applies, the probability is zero.
using Recipe = std::vector<RecipeCase>;

/// Nothing if the aggregator is not seen to be of that kind. Only a timeout throws.
[[nodiscard]] std::optional<Recipe> find_recipe(const Tree& aggregator, Budget& budget);

/// How an encoding goes about it, as a sentence without a final stop.
[[nodiscard]] std::string describe(const Recipe& recipe);

}  // namespace aggcheck::aggregators
