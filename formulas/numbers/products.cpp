#include "formulas/numbers/products.hpp"

#include <algorithm>

#include "formulas/numbers/allowance.hpp"

namespace aggcheck::numbers {
namespace {

/// Applies `combine` to the two powers of each atom; an atom that is missing has power zero.
template <typename Combine>
std::vector<Factor> combined(const std::vector<Factor>& ones, const std::vector<Factor>& others,
                             const Combine& combine) {
  std::vector<Factor> result;
  auto one = ones.begin();
  auto other = others.begin();
  while (one != ones.end() || other != others.end()) {
    const int first = one == ones.end()       ? 1
                      : other == others.end() ? -1
                                              : order(*one->atom, *other->atom);
    const AtomPtr& atom = first <= 0 ? one->atom : other->atom;
    const long left = first <= 0 ? (one++)->power : 0;
    const long right = first >= 0 ? (other++)->power : 0;
    if (const long power = combine(left, right); power != 0) {
      result.push_back({atom, power});
    }
  }
  return result;
}

/// The lesser of the two coefficients of each monomial.
Real least_coefficients(const Real& left, const Real& right) {
  std::vector<Real> parts{left};
  for (const Term& term : all_terms(left - right)) {
    if (cln::plusp(term.coefficient)) {
      parts.push_back(-as_real(term));
    }
  }
  return sum(parts);
}

Monomial common_monomial(const Monomial& left, const Monomial& right) {
  const auto least = [](long one, long other) { return std::min(one, other); };
  return {combined(left.factors, right.factors, least),
          least_coefficients(left.exponent, right.exponent)};
}

/// The most terms that a power of a sum can have, or some number above `limit`.
long terms_of_power(const Real& base, long exponent, long limit) {
  const auto terms = static_cast<long>(term_count(base));
  long count = 1;
  for (long step = 1; step <= exponent && count <= limit; ++step) {
    count = count * (terms - 1 + step) / step;
  }
  return count;
}

/// base^whole, which is exp(logarithm).
struct WholePower {
  Real base;
  long whole;
  Real logarithm;
};

std::vector<WholePower> powers_within(const Reach& reach, const Real& exponent) {
  std::vector<WholePower> powers;
  long terms = 1;
  int sums = 0;
  for (const Term& term : Form::terms(exponent)) {
    const Real* base = log_argument(term);
    const Integer whole = cln::floor1(term.coefficient);
    if (base == nullptr || cln::zerop(whole) || !is_within(reach, *base, whole)) {
      continue;
    }
    powers.push_back({*base, cln::cl_I_to_long(whole), as_real(Term{whole, term.monomial})});
    const long count = terms_of_power(*base, powers.back().whole, reach.all_terms);
    terms = std::min(terms * count, reach.all_terms + 1);
    sums += count > 1 ? 1 : 0;
  }
  // All the sums or none, or else each later multiplication would expand some more.
  if (sums > 1 && terms > reach.all_terms) {
    std::erase_if(powers, [](const WholePower& power) { return term_count(power.base) > 1; });
  }
  return powers;
}

Term leading_term(const Real& value) {
  return std::ranges::max(all_terms(value), [](const Term& left, const Term& right) {
    return order(*left.monomial, *right.monomial) < 0;
  });
}

void cancel_divisors(Factored& factored) {
  for (Factor& factor : factored.common.factors) {
    while (factor.atom->kind == Atom::Kind::divisor && factor.power < 0) {
      const std::optional<Real> quotient =
          exact_quotient(factored.primitive, factor.atom->argument);
      if (!quotient) {
        break;
      }
      factored.primitive = *quotient;
      ++factor.power;
    }
  }
  std::erase_if(factored.common.factors, [](const Factor& factor) { return factor.power == 0; });
}

}  // namespace

bool is_within(const Reach& reach, const Real& base, const Integer& exponent) {
  const Integer size = cln::abs(exponent);
  if (size <= 1) {
    return true;
  }
  if (const std::optional<Rational> value = base.rational()) {
    return size * Integer(cln::integer_length(cln::numerator(*value))) <= reach.bits;
  }
  return size <= reach.terms &&
         terms_of_power(base, cln::cl_I_to_long(size), reach.terms) <= reach.terms;
}

Monomial times(const Monomial& left, const Monomial& right) {
  return {combined(left.factors, right.factors, std::plus<>()), left.exponent + right.exponent};
}

Monomial over(const Monomial& left, const Monomial& right) {
  return {combined(left.factors, right.factors, std::minus<>()), left.exponent - right.exponent};
}

Real normal_form(const Rational& coefficient, Monomial monomial, const Reach& reach) {
  Allowance::spend(2 + monomial.factors.size());
  Real expanded = 1;
  for (Factor& factor : monomial.factors) {
    if (factor.atom->kind == Atom::Kind::divisor && factor.power > 0) {
      expanded = expanded * power(factor.atom->argument, factor.power);
      factor.power = 0;
    } else if (factor.atom->kind == Atom::Kind::root && factor.power != 1) {
      const long odd = std::abs(factor.power % 2);
      expanded = expanded * power(factor.atom->argument, (factor.power - odd) / 2);
      factor.power = odd;
    }
  }
  std::erase_if(monomial.factors, [](const Factor& factor) { return factor.power == 0; });
  for (const WholePower& part : powers_within(reach, monomial.exponent)) {
    expanded = expanded * power(part.base, part.whole);
    monomial.exponent = monomial.exponent - part.logarithm;
  }
  return as_real(coefficient, std::move(monomial)) * expanded;
}

Monomial common_monomial(const std::vector<Term>& terms) {
  Monomial common = terms.empty() ? Monomial{} : *terms.front().monomial;
  for (const Term& term : terms) {
    common = common_monomial(common, *term.monomial);
  }
  return common;
}

Real divide_terms(const std::vector<Term>& terms, const Monomial& divisor, const Reach& reach) {
  std::vector<Real> quotients;
  quotients.reserve(terms.size());
  for (const Term& term : terms) {
    quotients.push_back(normal_form(term.coefficient, over(*term.monomial, divisor), reach));
  }
  return sum(quotients);
}

Rational content_of(const std::vector<Term>& terms) {
  Integer numerator = 0;
  Integer denominator = 1;
  for (const Term& term : terms) {
    const std::size_t words = bit_length(term.coefficient) / 64;
    Allowance::spend(words * words / 64);
    numerator = cln::gcd(numerator, cln::numerator(term.coefficient));
    denominator = cln::lcm(denominator, cln::denominator(term.coefficient));
  }
  return Rational(numerator) / Rational(denominator);
}

Factored factor_out(const Real& value) {
  // Multiplying out a denominator can reveal another common factor.
  constexpr int rounds = 8;
  const Allowance allowance(4 * attempt_steps);
  Factored result{.primitive = value};
  for (int round = 0; round < rounds; ++round) {
    const std::vector<Term> terms = all_terms(result.primitive);
    const Monomial common = common_monomial(terms);
    if (common.is_one()) {
      break;
    }
    result.common = times(result.common, common);
    result.primitive = divide_terms(terms, common);
  }
  if (result.primitive == Real()) {
    return {.content = 0};
  }
  cancel_divisors(result);
  const std::vector<Term> terms = all_terms(result.primitive);
  result.content = content_of(terms) * (cln::minusp(terms.front().coefficient) ? -1 : 1);
  result.primitive = result.primitive * Real(cln::recip(result.content));
  return result;
}

std::optional<Real> exact_quotient(const Real& dividend, const Real& divisor) {
  constexpr std::size_t longest = 300;
  if (term_count(dividend) > longest || term_count(divisor) < 2) {
    return std::nullopt;
  }
  const Term lead = leading_term(divisor);
  Real quotient;
  Real remainder = dividend;
  for (std::size_t step = 0; step < 2 * term_count(dividend) && remainder != Real(); ++step) {
    const Term top = leading_term(remainder);
    const Monomial ratio = over(*top.monomial, *lead.monomial);
    // A negative power could divide by an atom that is zero.
    if (!common_monomial(ratio, Monomial{}).is_one()) {
      return std::nullopt;
    }
    const Real part = normal_form(top.coefficient / lead.coefficient, ratio);
    quotient = quotient + part;
    remainder = remainder - part * divisor;
    // A division that will not come out even makes each step dearer than the last.
    if (term_count(remainder) > 4 * (term_count(dividend) + term_count(divisor))) {
      return std::nullopt;
    }
  }
  return remainder == Real() ? std::optional(quotient) : std::nullopt;
}

}  // namespace aggcheck::numbers
