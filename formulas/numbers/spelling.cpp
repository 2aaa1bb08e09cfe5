// Writes an exact number as a modeller would.
#include <algorithm>
#include <map>

#include "formulas/numbers/products.hpp"
#include "formulas/syntax/expression_printer.hpp"

namespace aggcheck {

using namespace numbers;

namespace {

using Kind = Expression::Kind;

/// Longer integers are written in pieces, to stay within the reader's limit on digits.
constexpr int piece_digits = 9000;
constexpr std::size_t piece_bits = 29'900;

Expression literal(const Rational& value) {
  return {.kind = Kind::number, .number = value};
}

Expression call(Kind kind, Expression operand) {
  Expression result{.kind = kind};
  result.operands.push_back(std::move(operand));
  return result;
}

Expression chain(Kind kind, std::vector<Expression> operands) {
  if (operands.size() == 1 && operands.front().kind != Kind::reciprocal) {
    return std::move(operands.front());
  }
  return {.kind = kind, .operands = std::move(operands)};
}

Expression spell_natural(const Integer& value) {
  if (cln::integer_length(value) <= piece_bits) {
    return literal(value);
  }
  static const Integer scale = cln::expt_pos(Integer(10), piece_digits);
  const cln::cl_I_div_t split = cln::floor2(value, scale);
  Expression high = chain(Kind::product, {spell_natural(split.quotient), literal(scale)});
  return cln::zerop(split.remainder) ? high : chain(Kind::sum, {high, literal(split.remainder)});
}

bool suits_decimal(const Rational& value) {
  if (bit_length(value) > piece_bits) {
    return false;
  }
  const std::optional<std::string> decimal = exact_decimal(value);
  return decimal && decimal->size() <= to_string(value).size() + 1;
}

/// A product as the factors above and below the line.
struct Fraction {
  std::vector<Expression> above;
  std::vector<Expression> below;
};

Expression spell_term(const Rational& coefficient, Fraction fraction) {
  const Rational size = cln::abs(coefficient);
  const Integer numerator = cln::numerator(size);
  std::vector<Expression> factors;
  if ((numerator != 1 || fraction.above.empty()) && suits_decimal(size)) {
    factors.push_back(literal(size));
  } else {
    if (numerator != 1 || fraction.above.empty()) {
      factors.push_back(spell_natural(numerator));
    }
    if (cln::denominator(size) != 1) {
      fraction.below.insert(fraction.below.begin(), spell_natural(cln::denominator(size)));
    }
  }
  std::ranges::move(fraction.above, std::back_inserter(factors));
  for (Expression& divisor : fraction.below) {
    factors.push_back(call(Kind::reciprocal, std::move(divisor)));
  }
  Expression product = chain(Kind::product, std::move(factors));
  return cln::minusp(coefficient) ? call(Kind::negation, std::move(product)) : product;
}

Expression spell_atom(const Atom& atom) {
  switch (atom.kind) {
    case Atom::Kind::parameter:
      return {.kind = Kind::parameter, .parameter = atom.parameter.name};
    case Atom::Kind::log:
      return call(Kind::log, to_expression(atom.argument));
    case Atom::Kind::root:
      return call(Kind::sqrt, to_expression(atom.argument));
    case Atom::Kind::divisor:
      break;
  }
  return to_expression(atom.argument);
}

Fraction spell_monomial(const Monomial& monomial) {
  Fraction fraction;
  for (const Factor& factor : monomial.factors) {
    std::vector<Expression>& side = factor.power > 0 ? fraction.above : fraction.below;
    side.insert(side.end(), static_cast<std::size_t>(std::abs(factor.power)),
                spell_atom(*factor.atom));
  }
  Real exponent = monomial.exponent;
  Integer radicand = 1;
  for (const Term& term : Form::terms(monomial.exponent)) {
    if (log_argument(term) == nullptr || term.coefficient * 2 != 1) {
      continue;
    }
    exponent = exponent - as_real(term);
    if (const std::optional<Integer> integer = integer_log_argument(term)) {
      radicand = radicand * *integer;
    } else {
      fraction.above.push_back(call(Kind::sqrt, to_expression(*log_argument(term))));
    }
  }
  if (radicand != 1) {
    fraction.above.insert(fraction.above.begin(), call(Kind::sqrt, spell_natural(radicand)));
  }
  if (exponent != Real()) {
    fraction.above.push_back(call(Kind::exp, to_expression(exponent)));
  }
  return fraction;
}

/// The fraction whose log, times `scale`, is the sum of these logs of integers, if it is short.
std::optional<Rational> product_of_logs(const std::vector<Term>& logs, const Rational& scale) {
  Rational length = 0;
  Rational room = logs.size() == 1 ? 14 : 128;
  for (const Term& term : logs) {
    const Integer bits = cln::integer_length(*integer_log_argument(term));
    length = length + cln::abs(term.coefficient / scale) * bits;
    room = room + bits * (logs.size() == 1 ? 1 : 4);
  }
  if (length > room || length > Integer(piece_bits)) {
    return std::nullopt;
  }
  Rational product = 1;
  for (const Term& term : logs) {
    product = product * cln::expt(Rational(*integer_log_argument(term)),
                                  cln::numerator(term.coefficient / scale));
  }
  return product;
}

Expression spell_log(const Rational& scale, const Rational& value) {
  if (cln::numerator(value) == 1) {
    return spell_log(-scale, cln::denominator(value));
  }
  return spell_term(scale, {.above = {call(Kind::log, spell_term(value, {}))}});
}

/// Logs of integers as one log, such as log(2/3), where that is short.
std::vector<Expression> spell_logs(const std::vector<Term>& logs) {
  if (logs.empty()) {
    return {};
  }
  const Rational content = content_of(logs);
  for (const Rational& scale : {cln::recip(Rational(cln::denominator(content))), content}) {
    if (const std::optional<Rational> product = product_of_logs(logs, scale)) {
      return {spell_log(scale, *product)};
    }
  }
  std::vector<Expression> terms;
  terms.reserve(logs.size());
  for (const Term& term : logs) {
    terms.push_back(spell_log(term.coefficient, *integer_log_argument(term)));
  }
  return terms;
}

/// The terms, sorted by the product of the sums that they are divided by.
std::map<Real, std::vector<Term>> by_divisors(const Real& value) {
  std::map<Real, std::vector<Term>> groups;
  for (const Term& term : all_terms(value)) {
    std::vector<Factor> divisors = term.monomial->factors;
    std::erase_if(divisors,
                  [](const Factor& factor) { return factor.atom->kind != Atom::Kind::divisor; });
    groups[as_real(1, {.factors = std::move(divisors)})].push_back(term);
  }
  return groups;
}

/// Terms with the same divisors as one fraction, so that a long divisor is written once.
Expression spell_quotient(const std::vector<Term>& terms, const Monomial& divisors) {
  Fraction fraction = spell_monomial(divisors);
  fraction.above.push_back(to_expression(divide_terms(terms, divisors)));
  return spell_term(1, std::move(fraction));
}

}  // namespace

Expression to_expression(const Real& value) {
  if (value == Real()) {
    return literal(0);
  }
  std::vector<Expression> terms;
  std::vector<Term> logs;
  std::size_t before_logs = 0;
  for (const auto& [divisors, group] : by_divisors(value)) {
    if (!divisors.rational() && group.size() > 1) {
      terms.push_back(spell_quotient(group, *Form::terms(divisors).front().monomial));
      continue;
    }
    for (const Term& term : group) {
      if (integer_log_argument(term)) {
        before_logs = logs.empty() ? terms.size() : before_logs;
        logs.push_back(term);
      } else {
        terms.push_back(spell_term(term.coefficient, spell_monomial(*term.monomial)));
      }
    }
  }
  const std::vector<Expression> spelled = spell_logs(logs);
  terms.insert(terms.begin() + static_cast<long>(before_logs), spelled.begin(), spelled.end());
  // Begin with a positive term if there is one: w-1 rather than -1+w.
  std::stable_partition(terms.begin(), terms.end(),
                        [](const Expression& term) { return term.kind != Kind::negation; });
  return chain(Kind::sum, std::move(terms));
}

std::string to_string(const Real& value) {
  return to_string(to_expression(value));
}

}  // namespace aggcheck
