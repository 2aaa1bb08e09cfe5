#include "engine/aggregators/classification/positivity.hpp"

#include <algorithm>

#include "formulas/numbers/zero_test.hpp"

namespace aggcheck::aggregators {
namespace {

using numbers::possible_signs;

constexpr std::uint64_t steps_per_sign = 40;

Signs signs_of(const Polynomial& polynomial) {
  Signs total = Signs::of(0);
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    Signs signs = possible_signs(coefficient);
    signs.zero = signs.zero || !powers.empty();
    total = total + signs;
  }
  return total;
}

/// The terms whose coefficient may be negative.
Polynomial negative_part(const Polynomial& polynomial) {
  Polynomial::Terms terms = polynomial.terms();
  std::erase_if(terms, [](const auto& term) { return !possible_signs(term.second).negative; });
  return Polynomial(std::move(terms));
}

/// The first terms of the series of exp, which lie below it from zero on.
Polynomial taylor(const Polynomial& exponent, std::uint32_t degree, Budget& budget) {
  Polynomial total(Real(1));
  for (std::uint32_t k = degree; k > 0; --k) {
    total = Polynomial(Real(1)) + (Real(1) / Real(Integer(k))) * product({exponent, total}, budget);
  }
  return total;
}

/// A polynomial whose product with some exponential is at most the form. That exponential outgrows
/// those of all negative terms. Positive terms that outgrow it in turn count with the start of
/// their series, and the other positive ones not at all.
std::optional<Polynomial> lower_bound(const ClosedForm& form, Budget& budget) {
  std::optional<Polynomial> pivot;
  std::uint32_t degree = 0;
  for (const auto& [exponent, coefficient] : form.terms()) {
    const Polynomial negative = negative_part(coefficient);
    if (!negative.terms().empty()) {
      pivot = pivot ? *pivot - negative_part(*pivot - exponent) : exponent;
      degree = std::max(degree, negative.degree());
    }
  }
  Polynomial bound;
  for (const auto& [exponent, coefficient] : form.terms()) {
    const Polynomial negative = negative_part(coefficient);
    const Polynomial excess = exponent - pivot.value_or(exponent);
    const Signs signs = signs_of(excess);
    if (!negative.terms().empty() && (signs.positive || signs_of(negative).positive)) {
      return std::nullopt;
    }
    bound = bound + negative;
    if (!signs.negative) {
      bound = bound + product({coefficient - negative, taylor(excess, degree, budget)}, budget);
    }
  }
  return bound;
}

Signs signs_above_bound(const ClosedForm& form, Budget& budget) {
  const std::optional<Polynomial> bound = lower_bound(form, budget);
  const Signs signs = bound ? signs_of(*bound) : Signs::any();
  return {signs.negative, signs.negative || signs.zero, true};
}

}  // namespace

ClosedForm with_same_sign(const ClosedForm& form) {
  if (form.terms().size() == 1) {
    return ClosedForm(form.terms().begin()->second);
  }
  if (form.terms().size() != 2) {
    return form;
  }
  const auto& [first_exponent, first] = *form.terms().begin();
  const auto& [second_exponent, second] = *form.terms().rbegin();
  if (!first.is_constant() || !second.is_constant()) {
    return form;
  }
  const int leading = sign(first.constant_term()).value_or(0);
  if (leading == 0 || sign(second.constant_term()) != -leading) {
    return form;
  }
  const Real offset = log(first.constant_term() * leading) - log(second.constant_term() * -leading);
  return ClosedForm(Real(leading) * (first_exponent - second_exponent + Polynomial(offset)));
}

Signs signs_from_zero_on(const ClosedForm& form, Budget& budget) {
  budget.spend(steps_per_sign * (1 + form.length()));
  Signs signs = Signs::of(0);
  for (const auto& [exponent, coefficient] : form.terms()) {
    signs = signs + signs_of(coefficient);
  }
  if (form.terms().size() < 2 || !signs.negative || !signs.positive) {
    return signs;
  }
  const Signs from_below = signs_above_bound(form, budget);
  if (!from_below.negative) {
    return from_below;
  }
  return Signs::of(-1) * signs_above_bound(scaled(form, -1), budget);
}

}  // namespace aggcheck::aggregators
