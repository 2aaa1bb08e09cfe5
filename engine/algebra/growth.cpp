#include "engine/algebra/growth.hpp"

#include <algorithm>

#include "engine/algebra/identity.hpp"

namespace aggcheck {
namespace {

bool grows_slower(const Powers& left, const Powers& right) {
  return std::ranges::lexicographical_compare(left, right, [](const auto& low, const auto& high) {
    return low.first != high.first ? low.first > high.first : low.second < high.second;
  });
}

/// The highest term that is not proved zero.
std::optional<GrowthTerm> leading_term(const Polynomial& coefficient, const Polynomial& exponent) {
  const Polynomial rest = without_zeros(coefficient);
  if (rest.terms().empty()) {
    return std::nullopt;
  }
  const auto highest =
      std::ranges::max_element(rest.terms(), grows_slower, &Polynomial::Terms::value_type::first);
  return GrowthTerm{exponent, highest->first, highest->second};
}

/// 1 if the left outgrows the right, -1 if the right does, and 0 if their ratio is constant.
std::optional<int> compare_rates(const GrowthTerm& left, const GrowthTerm& right) {
  const std::optional<int> by_exponents = eventual_sign(left.exponent - right.exponent);
  if (by_exponents != 0 || left.powers == right.powers) {
    return by_exponents;
  }
  return grows_slower(left.powers, right.powers) ? -1 : 1;
}

}  // namespace

Polynomial without_zeros(const Polynomial& polynomial) {
  Polynomial::Terms terms = polynomial.terms();
  std::erase_if(terms, [](const auto& term) { return is_zero(term.second) == Answer::yes; });
  return Polynomial(std::move(terms));
}

std::optional<int> eventual_sign(const Polynomial& polynomial) {
  const std::optional<GrowthTerm> leading = leading_term(polynomial, {});
  if (!leading) {
    return 0;
  }
  const std::optional<int> side = sign(leading->coefficient);
  return side == 0 ? std::nullopt : side;
}

std::optional<GrowthTerm> dominant_term(const ClosedForm& form, Budget& budget) {
  const ClosedForm classes = by_class(form, budget);
  std::optional<GrowthTerm> best;
  for (const auto& [exponent, coefficient] : classes.terms()) {
    const std::optional<GrowthTerm> term = leading_term(coefficient, exponent);
    if (!term) {
      continue;
    }
    const int order = best ? compare_rates(*term, *best).value_or(0) : 1;
    if (order == 0) {
      return std::nullopt;
    }
    best = order > 0 ? term : best;
  }
  if (!best) {
    return GrowthTerm();
  }
  return is_zero(best->coefficient) == Answer::no ? best : std::nullopt;
}

// A sum is asymptotic to its dominant term, so a quotient is to the ratio of two.
std::optional<Limit> limit_of(const Quotient& quotient, Budget& budget) {
  const std::optional<GrowthTerm> top = dominant_term(quotient.numerator, budget);
  const std::optional<GrowthTerm> bottom = dominant_term(quotient.denominator, budget);
  // The denominator's term must stay the dominant one at every value of the parameters.
  if (!top || !bottom || sign(bottom->coefficient).value_or(0) == 0) {
    return std::nullopt;
  }
  const std::optional<int> order = top->coefficient == Real() ? -1 : compare_rates(*top, *bottom);
  if (order == -1) {
    return Limit();
  }
  const Real ratio = top->coefficient / bottom->coefficient;
  if (order == 0) {
    return Limit{.value = ratio};
  }
  const int side = order ? sign(ratio).value_or(0) : 0;
  return side != 0 ? std::optional(Limit{.infinite = side}) : std::nullopt;
}

}  // namespace aggcheck
