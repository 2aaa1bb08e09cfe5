// Division, exp, log and sqrt.
#include <stdexcept>

#include "formulas/numbers/integer_logs.hpp"
#include "formulas/numbers/products.hpp"
#include "formulas/numbers/signs.hpp"

namespace aggcheck {

using namespace numbers;

namespace {

/// The log of an atom, of a primitive sum or of a product of them, which is positive.
Real log_of_piece(const Real& piece) {
  return piece == Real(1) ? Real() : as_real(make_atom(Atom::Kind::log, piece));
}

/// The factors of the common monomial, and the primitive sum as one more.
std::vector<Factor> pieces_of(const Factored& factored) {
  std::vector<Factor> pieces = factored.common.factors;
  if (factored.primitive != Real(1)) {
    pieces.push_back({make_atom(Atom::Kind::divisor, factored.primitive), 1});
  }
  return pieces;
}

/// The log of `sign` times the product of the pieces, given that this is positive.
Real log_of_product(int sign, const std::vector<Factor>& pieces) {
  std::vector<Real> logs;
  std::vector<Factor> unknown;
  for (const Factor& piece : pieces) {
    const Real count = Integer(piece.power);
    if (piece.atom->kind == Atom::Kind::root) {
      logs.push_back(log(piece.atom->argument) * count / 2);
      continue;
    }
    const Real base = as_real(piece.atom);
    const bool odd = piece.power % 2 != 0;
    // No piece is zero, since the product is not. A lone piece needs no proof of its sign.
    const Signs signs = pieces.size() == 1 && odd ? Signs::any() : possible_signs(base);
    if (signs.negative == signs.positive) {
      unknown.push_back(piece);
      continue;
    }
    logs.push_back(count * log_of_piece(signs.negative ? -base : base));
    sign = signs.negative && odd ? -sign : sign;
  }
  if (unknown.size() == 1 && unknown.front().power % 2 != 0) {
    const Factor& piece = unknown.front();
    logs.push_back(Real(Integer(piece.power)) * log_of_piece(as_real(piece.atom) * sign));
    return sum(logs);
  }
  Real rest = sign;
  for (const Factor& piece : unknown) {
    rest = rest * power(as_real(piece.atom), piece.power);
  }
  if (rest.rational() && rest != Real(1)) {
    if (rest <= Real()) {
      throw std::domain_error("the log of a negative number");
    }
    return sum(logs) + log(rest);
  }
  return sum(logs) + log_of_piece(rest);
}

}  // namespace

Real operator/(const Real& left, const Real& right) {
  const std::optional<Rational> plain = right.rational();
  const Factored divisor = plain ? Factored{.content = *plain} : factor_out(right);
  if (cln::zerop(divisor.content)) {
    throw std::domain_error("a division by zero");
  }
  if (plain) {
    return left * Real(cln::recip(*plain));
  }
  const Monomial inverse = over(Monomial{}, divisor.common);
  if (divisor.primitive == Real(1)) {
    return left * normal_form(cln::recip(divisor.content), inverse);
  }
  if (const std::optional<Real> quotient = exact_quotient(left, divisor.primitive)) {
    return *quotient * normal_form(cln::recip(divisor.content), inverse);
  }
  const Monomial reciprocal{.factors = {{make_atom(Atom::Kind::divisor, divisor.primitive), -1}}};
  return left * normal_form(cln::recip(divisor.content), times(inverse, reciprocal));
}

Real exp(const Real& value) {
  return normal_form(1, {.exponent = value});
}

Real log(const Real& value) {
  const Factored factored = factor_out(value);
  if (cln::zerop(factored.content)) {
    throw std::domain_error("the log of zero");
  }
  return integer_log(cln::abs(cln::numerator(factored.content))) -
         integer_log(cln::denominator(factored.content)) + factored.common.exponent +
         log_of_product(cln::minusp(factored.content) ? -1 : 1, pieces_of(factored));
}

Real sqrt(const Real& value) {
  const Signs signs = possible_signs(value);
  if (!signs.positive) {
    if (!signs.zero) {
      throw std::domain_error("the root of a negative number");
    }
    return {};
  }
  if (!signs.zero) {
    return exp(log(value) / 2);
  }
  const Real content = content_of(all_terms(value));
  return sqrt(content) * as_real(make_atom(Atom::Kind::root, value / content));
}

}  // namespace aggcheck
