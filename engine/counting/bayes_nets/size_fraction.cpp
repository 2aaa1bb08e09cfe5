#include "engine/counting/bayes_nets/size_fraction.hpp"

#include <algorithm>

#include "engine/algebra/identity.hpp"

namespace aggcheck {
namespace {

/// Nothing unless the division leaves no remainder.
std::optional<Polynomial> divided(const Polynomial& polynomial, SizeFraction::Linear divisor,
                                  Budget& budget) {
  const AxisId axis = divisor.first;
  const Polynomial raised = Polynomial::variable(axis) + Polynomial(Real(Integer(divisor.second)));
  const Polynomial centred = substitute(polynomial, {{axis, raised}}, budget);
  Polynomial::Terms terms;
  for (const auto& [original, coefficient] : centred.terms()) {
    Powers powers = original;
    const auto power = std::ranges::find(powers, axis, &Powers::value_type::first);
    if (power == powers.end()) {
      return std::nullopt;
    }
    if (--power->second == 0) {
      powers.erase(power);
    }
    terms.emplace(std::move(powers), coefficient);
  }
  return substitute(Polynomial(std::move(terms)), {{axis, polynomial_of(divisor)}}, budget);
}

std::optional<ClosedForm> divided(const ClosedForm& form, SizeFraction::Linear divisor,
                                  Budget& budget) {
  ClosedForm result;
  for (const auto& [exponent, coefficient] : form.terms()) {
    const std::optional<Polynomial> part = divided(coefficient, divisor, budget);
    if (!part) {
      return std::nullopt;
    }
    result += ClosedForm(*part, exponent);
  }
  return result;
}

ClosedForm times_power(ClosedForm form, SizeFraction::Linear factor, std::uint32_t exponent,
                       Budget& budget) {
  for (std::uint32_t done = 0; done < exponent; ++done) {
    form = product(form, ClosedForm(polynomial_of(factor)), budget);
  }
  return form;
}

}  // namespace

Polynomial polynomial_of(SizeFraction::Linear linear) {
  return Polynomial::variable(linear.first) - Polynomial(Real(Integer(linear.second)));
}

SizeFraction SizeFraction::over(Linear divisor) const {
  SizeFraction result;
  for (const auto& [divisors, form] : parts_) {
    Divisors more = divisors;
    ++more[divisor];
    result.parts_.emplace(std::move(more), form);
  }
  return result;
}

SizeFraction SizeFraction::times(const SizeFraction& other, Budget& budget) const {
  SizeFraction result;
  for (const auto& [left_divisors, left] : parts_) {
    for (const auto& [right_divisors, right] : other.parts_) {
      Divisors divisors = left_divisors;
      for (const auto& [linear, exponent] : right_divisors) {
        divisors[linear] += exponent;
      }
      result.parts_[divisors] += product(left, right, budget);
    }
  }
  return result;
}

SizeFraction& SizeFraction::operator+=(const SizeFraction& other) {
  for (const auto& [divisors, form] : other.parts_) {
    parts_[divisors] += form;
  }
  return *this;
}

Quotient SizeFraction::quotient(Budget& budget) const {
  Divisors common;
  for (const auto& [divisors, form] : parts_) {
    for (const auto& [linear, exponent] : divisors) {
      common[linear] = std::max(common[linear], exponent);
    }
  }
  ClosedForm numerator;
  for (const auto& [divisors, form] : parts_) {
    ClosedForm part = form;
    for (const auto& [linear, exponent] : common) {
      const std::uint32_t own = divisors.contains(linear) ? divisors.at(linear) : 0;
      part = times_power(std::move(part), linear, exponent - own, budget);
    }
    numerator += part;
  }
  numerator = by_class(numerator, budget);
  ClosedForm denominator(Real(1));
  for (auto [linear, exponent] : common) {
    for (; exponent > 0; --exponent) {
      std::optional<ClosedForm> smaller = divided(numerator, linear, budget);
      if (!smaller) {
        break;
      }
      numerator = std::move(*smaller);
    }
    denominator = times_power(std::move(denominator), linear, exponent, budget);
  }
  return {numerator, denominator};
}

}  // namespace aggcheck
