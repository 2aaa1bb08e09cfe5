#include "formulas/numbers/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/enclosure.hpp"
#include "formulas/numbers/rewriting.hpp"

namespace aggcheck::numbers {
namespace {

/// The standard fixes this generator's output, so every run draws the same values.
using Random = std::mt19937;

Rational fraction(long numerator, long denominator) {
  return Rational(numerator) / Rational(denominator);
}

bool in_range(const Parameter& parameter, const Rational& value) {
  const std::optional<Bound>& lower = parameter.lower;
  const std::optional<Bound>& upper = parameter.upper;
  return (!lower || value > lower->value || (lower->included && value == lower->value)) &&
         (!upper || value < upper->value || (upper->included && value == upper->value));
}

/// The value that lies at this share, between zero and one, of the range or of its near part.
Rational at_share(const Parameter& parameter, const Rational& share) {
  const Rational width = 12;
  if (parameter.lower && parameter.upper) {
    return parameter.lower->value + share * (parameter.upper->value - parameter.lower->value);
  }
  if (parameter.upper) {
    return parameter.upper->value - share * width;
  }
  return (parameter.lower ? parameter.lower->value : -width / 2) + share * width;
}

/// Never empty. The ends of the range are left out, since they tend to be special cases.
std::vector<Rational> simple_values(const Parameter& parameter) {
  std::vector<Rational> values{1, 2, fraction(1, 2), -1, 3, fraction(1, 4), -2, fraction(3, 4)};
  std::erase_if(values, [&](const Rational& value) {
    return (parameter.lower && value <= parameter.lower->value) ||
           (parameter.upper && value >= parameter.upper->value);
  });
  for (const long denominator : {2, 3, 4, 6, 12}) {
    values.push_back(at_share(parameter, fraction(1, denominator)));
  }
  return values;
}

/// Values worth trying when this condition fails: simple ones, and those near a likely root.
std::vector<Rational> likely_values(const Parameter& parameter, const Condition& condition) {
  std::vector<Rational> values = simple_values(parameter);
  values.emplace_back(0);
  for (const Term& term : Form::terms(condition.operand)) {
    const Rational root = -Form::constant(condition.operand) / term.coefficient;
    values.insert(values.end(), {root + 1, root - 1, root * 2, root / 2, root});
  }
  return values;
}

/// How far a sample is from meeting the conditions. It only guides the search.
struct Shortfall {
  std::size_t undefined = 0;
  double distance = 0;
  std::vector<const Condition*> failed;

  [[nodiscard]] bool is_worse_than(const Shortfall& other) const {
    return std::tuple(undefined, distance, failed.size()) >
           std::tuple(other.undefined, other.distance, other.failed.size());
  }
};

Shortfall shortfall_at(const Valuation& sample, const std::vector<Condition>& conditions) {
  Shortfall shortfall;
  for (const Condition& condition : conditions) {
    if (!holds_at(condition, sample)) {
      const double value = enclose_at(condition.operand, sample, quick_precision).approximate();
      shortfall.undefined += std::isfinite(value) ? 0U : 1U;
      shortfall.distance += std::isfinite(value) ? std::abs(value) : 0;
      shortfall.failed.push_back(&condition);
    }
  }
  return shortfall;
}

std::vector<Parameter> parameters_in(const Real& value) {
  std::vector<Parameter> parameters;
  for (const AtomPtr& atom : atoms_of(value)) {
    if (atom->kind == Atom::Kind::parameter) {
      parameters.push_back(atom->parameter);
    }
  }
  return parameters;
}

template <typename Item>
Item pick(const std::vector<Item>& items, Random& random) {
  return items[random() % items.size()];
}

/// One digit, of either sign, times a power of ten.
Rational random_step(Random& random) {
  const long digit = static_cast<long>(random() % 19) - 9;
  const long magnitude = static_cast<long>(random() % 14) - 8;
  return Rational(digit) * cln::expt(Rational(10), Integer(magnitude));
}

}  // namespace

std::vector<Valuation> starting_samples(const std::vector<Parameter>& parameters) {
  constexpr std::size_t simple_samples = 5;
  constexpr long generic_samples = 6;
  constexpr long prime = 1009;
  std::vector<Valuation> samples(simple_samples + generic_samples);
  Random random;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Parameter& parameter = parameters[index];
    const std::vector<Rational> values = simple_values(parameter);
    for (std::size_t sample = 0; sample < simple_samples; ++sample) {
      samples[sample][parameter.name] = values[sample * (index + 1) % values.size()];
    }
    // Each parameter visits each part of its range once, from a random start.
    auto part = static_cast<long>(random() % generic_samples);
    for (std::size_t sample = simple_samples; sample < samples.size(); ++sample) {
      const Rational offset = fraction(1 + static_cast<long>(random() % (prime - 1)), prime);
      const Rational share = (offset + Rational(part++ % generic_samples)) / generic_samples;
      samples[sample][parameter.name] = at_share(parameter, share);
    }
  }
  return samples;
}

bool holds_at(const Condition& condition, const Valuation& sample) {
  return attempt(false, [&] {
    const std::optional<int> sign = enclose_at(condition.operand, sample, quick_precision).sign();
    return condition.is_met_by(sign ? Signs::of(*sign)
                                    : possible_signs(substitute(condition.operand, sample)));
  });
}

const Condition* repair(Valuation& sample, const std::vector<Condition>& conditions) {
  constexpr int simple_moves = 100;
  constexpr int moves = 1500;
  Random random;
  Shortfall best = shortfall_at(sample, conditions);
  for (int move = 0; move < moves && !best.failed.empty(); ++move) {
    const Condition& condition = *pick(best.failed, random);
    const Parameter parameter = pick(parameters_in(condition.operand), random);
    Valuation moved = sample;
    Rational& value = moved[parameter.name];
    value = move < simple_moves || move % 4 == 0 ? pick(likely_values(parameter, condition), random)
                                                 : value + random_step(random);
    if (!in_range(parameter, value)) {
      continue;
    }
    Shortfall shortfall = shortfall_at(moved, conditions);
    if (!shortfall.is_worse_than(best)) {
      best = std::move(shortfall);
      sample = std::move(moved);
    }
  }
  return best.failed.empty() ? nullptr : best.failed.front();
}

}  // namespace aggcheck::numbers
