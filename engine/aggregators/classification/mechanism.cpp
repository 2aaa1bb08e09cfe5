#include "engine/aggregators/classification/mechanism.hpp"

#include <algorithm>

#include "engine/aggregators/classification/trees.hpp"

namespace aggcheck::aggregators {
namespace {

/// The coefficients of n0, n1 and 1.
using Linear = std::array<Real, 3>;

std::optional<Linear> linear(const std::optional<Polynomial>& polynomial) {
  if (!polynomial || polynomial->degree() > 1) {
    return std::nullopt;
  }
  Linear result;
  for (const auto& [powers, coefficient] : polynomial->terms()) {
    result[powers.empty() ? 2 : powers[0].first - n0_axis] = coefficient;
  }
  return result;
}

bool is_probability(const Real& number) {
  return sign(number).value_or(-1) >= 0 && sign(Real(1) - number).value_or(-1) >= 0;
}

std::optional<Mechanism> as_causes(const Value& value) {
  Real floor;
  std::vector<std::pair<Linear, Real>> fading;
  for (const auto& [exponent, coefficient] : value.above.terms()) {
    const std::optional<Linear> rates = linear(exponent);
    if (!rates || !coefficient.is_constant()) {
      return std::nullopt;
    }
    if (exponent.terms().empty()) {
      floor = coefficient.constant_term();
    } else {
      fading.emplace_back(*rates, coefficient.constant_term());
    }
  }
  if (fading.size() != 1 || value.below != ClosedForm(Real(1))) {
    return std::nullopt;
  }
  const auto& [rates, height] = fading[0];
  const Mechanism mechanism{.kind = Mechanism::Kind::causes,
                            .weights = {exp(rates[0]), exp(rates[1])},
                            .chances = {floor, floor + height}};
  return std::ranges::all_of(mechanism.weights, is_probability) ? std::optional(mechanism)
                                                                : std::nullopt;
}

std::optional<Mechanism> as_selector(const Value& value) {
  const std::optional<Linear> above = linear(as_polynomial(value.above));
  const std::optional<Linear> below = linear(as_polynomial(value.below));
  if (!above || !below || sign((*below)[0]) != 1 || (*below)[0] != (*below)[1]) {
    return std::nullopt;
  }
  const auto& [each, same, nobody] = *below;
  Mechanism mechanism{.kind = Mechanism::Kind::selector,
                      .weights = {nobody / each},
                      .chances = {(*above)[0] / each, (*above)[1] / each}};
  if (sign(nobody) == 1) {
    mechanism.chances.push_back((*above)[2] / nobody);
    return mechanism;
  }
  return nobody == Real() && (*above)[2] == Real() ? std::optional(mechanism) : std::nullopt;
}

}  // namespace

std::optional<Mechanism> find_mechanism(const Tree& aggregator, const Pieces& pieces,
                                        Budget& budget) {
  const Pieces whole =
      aggregator.mentions_split() ? pieces : pieces_of(aggregator, inhabited(), budget);
  const auto plane =
      std::ranges::find_if(whole, [](const Piece& piece) { return piece.patch.plane(); });
  if (plane == whole.end() || !plane->value.is_quotient()) {
    return std::nullopt;
  }
  const Value& value = plane->value;
  std::optional<Mechanism> mechanism = as_causes(value);
  mechanism = mechanism ? mechanism : as_selector(value);
  if (!mechanism || !std::ranges::all_of(mechanism->chances, is_probability)) {
    return std::nullopt;
  }
  const Tree formula = tree_of(Piecewise(value.above), counts_on_axes()) *
                       reciprocal(tree_of(Piecewise(value.below), counts_on_axes()));
  const std::optional<std::vector<Tile>> tiles = tile(aggregator, {formula}, 0, {}, budget);
  if (!tiles) {
    return std::nullopt;
  }
  mechanism->tiles = *tiles;
  return mechanism;
}

}  // namespace aggcheck::aggregators
