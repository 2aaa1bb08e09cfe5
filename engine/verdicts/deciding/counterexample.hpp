// A refutation, told in the user's own names.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/verdicts/deciding/derivation.hpp"

namespace aggcheck {

/// Atoms, each with its value.
using Literals = std::vector<std::pair<std::string, bool>>;

/// Unnamed individuals that are alike.
struct TypeCount {
  std::string population;
  std::uint64_t count = 0;
  Literals properties;
};

/// The atoms that are left out make no difference.
struct World {
  Literals propositions;
  std::vector<TypeCount> type_counts;
  /// The value of g.
  Real weight;
  Point point;
};

struct Counterexample {
  Fault fault = Fault::side_effect;
  /// Of each population that is not fixed, and their sum.
  std::vector<std::pair<std::string, std::uint64_t>> sizes;
  std::uint64_t size = 0;
  /// Two of different weight. An impossible or possible world comes last, and is alone if no world
  /// of its size is sound.
  std::vector<World> worlds;
  /// Values of the parameters at which the weights differ.
  Valuation parameters;
  /// The formulas whose product the weights are, and the predicates summed out of it.
  std::vector<Span> formulas;
  std::vector<std::string> summed;
  /// Whether those are fewer than all.
  bool partial = false;
  /// If not, the weights were too long to write out, and are decimals with enough digits to differ.
  bool exact = true;
};

/// The world at a point, without its weight.
[[nodiscard]] World assignment_at(const ProductForm& product, const Point& point);

[[nodiscard]] Counterexample counterexample_of(const Step& refutation, const Weights& weights);

}  // namespace aggcheck
