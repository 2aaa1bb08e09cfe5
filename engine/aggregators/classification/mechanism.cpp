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

/// `height * exp(rates[0] * n0 + rates[1] * n1)`.
struct Fading {
  Linear rates;
  Real height;
};

/// A product of the chances that some causes stay silent is the chance that all of those do. So a
/// sum of such products is the mean of a function of the silent causes: the sum of the heights of
/// their subsets. Subsets with the same product share its height equally.
std::optional<Mechanism> with_causes(const std::vector<Fading>& terms,
                                     const std::vector<Linear>& causes, Budget& budget) {
  constexpr std::uint64_t steps_per_subset = 20;
  Mechanism mechanism{.kind = Mechanism::Kind::causes};
  std::vector<Linear> subsets(1);
  for (const Linear& cause : causes) {
    for (const Linear& subset : std::vector<Linear>(subsets)) {
      subsets.push_back({subset[0] + cause[0], subset[1] + cause[1]});
    }
    mechanism.weights.insert(mechanism.weights.end(), {exp(cause[0]), exp(cause[1])});
  }
  mechanism.chances.resize(subsets.size());
  for (const Fading& term : terms) {
    budget.spend(steps_per_subset * subsets.size());
    std::vector<std::size_t> sharing;
    for (std::size_t subset = 0; subset < subsets.size(); ++subset) {
      if (is_zero(subsets[subset][0] - term.rates[0]) == Answer::yes &&
          is_zero(subsets[subset][1] - term.rates[1]) == Answer::yes) {
        sharing.push_back(subset);
      }
    }
    if (sharing.empty()) {
      return std::nullopt;
    }
    for (std::size_t silent = 0; silent < subsets.size(); ++silent) {
      const auto is_silent = [&](std::size_t subset) { return (subset & silent) == subset; };
      const auto shares = static_cast<std::uint64_t>(std::ranges::count_if(sharing, is_silent));
      mechanism.chances[silent] =
          mechanism.chances[silent] + term.height * real_of(shares) / real_of(sharing.size());
    }
  }
  const bool possible = std::ranges::all_of(mechanism.weights, is_probability) &&
                        std::ranges::all_of(mechanism.chances, is_probability);
  return possible ? std::optional(mechanism) : std::nullopt;
}

/// Tries the rates of the terms themselves as causes, each any number of times, the fewest first.
std::optional<Mechanism> as_causes(const Quotient& value, Budget& budget) {
  constexpr std::size_t most_causes = 3;
  std::vector<Fading> terms;
  std::vector<Linear> rates;
  for (const auto& [exponent, coefficient] : value.numerator.terms()) {
    const std::optional<Linear> own = linear(exponent);
    if (!own || !coefficient.is_constant()) {
      return std::nullopt;
    }
    terms.push_back({*own, coefficient.constant_term()});
    if (!exponent.terms().empty()) {
      rates.push_back(*own);
    }
  }
  if (!value.is_whole() || terms.size() > (1U << most_causes)) {
    return std::nullopt;
  }
  std::vector<std::vector<Linear>> choices(1);
  for (std::size_t next = 0; next < choices.size() && choices[next].size() < most_causes; ++next) {
    for (const Linear& rate : rates) {
      std::vector<Linear> causes = choices[next];
      causes.push_back(rate);
      if (!std::ranges::is_sorted(causes)) {
        continue;
      }
      if (std::optional<Mechanism> mechanism = with_causes(terms, causes, budget)) {
        return mechanism;
      }
      choices.push_back(std::move(causes));
    }
  }
  return std::nullopt;
}

std::optional<Mechanism> as_selector(const Quotient& value) {
  const std::optional<Linear> above = linear(as_polynomial(value.numerator));
  const std::optional<Linear> below = linear(as_polynomial(value.denominator));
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

/// The mechanism of which `value` is the formula, if the aggregator is that or constant throughout.
std::optional<Mechanism> mechanism_for(const Quotient& value, const Tree& aggregator,
                                       Budget& budget) {
  std::optional<Mechanism> mechanism = as_causes(value, budget);
  mechanism = mechanism ? mechanism : as_selector(value);
  if (!mechanism || !std::ranges::all_of(mechanism->chances, is_probability)) {
    return std::nullopt;
  }
  const Tree formula = tree_of(Piecewise(value.numerator), counts_on_axes()) *
                       reciprocal(tree_of(Piecewise(value.denominator), counts_on_axes()));
  const std::optional<std::vector<Tile>> tiles = tile(aggregator, {formula}, 0, {}, budget);
  if (!tiles) {
    return std::nullopt;
  }
  mechanism->tiles = *tiles;
  return mechanism;
}

}  // namespace

std::optional<Mechanism> find_mechanism(const Tree& aggregator, const Pieces& pieces,
                                        Budget& budget) {
  Pieces whole = aggregator.mentions_split() ? pieces : pieces_of(aggregator, inhabited(), budget);
  std::erase_if(whole, [](const Piece& piece) {
    return piece.region.finite() || !piece.value.is_quotient() || piece.value.constant();
  });
  if (whole.empty()) {
    return std::nullopt;
  }
  // The pieces that are not constant must all follow one formula, and a plane shows most of it.
  const auto plane =
      std::ranges::find_if(whole, [](const Piece& piece) { return piece.region.plane(); });
  return mechanism_for((plane == whole.end() ? whole.front() : *plane).value.quotient, aggregator,
                       budget);
}

}  // namespace aggcheck::aggregators
