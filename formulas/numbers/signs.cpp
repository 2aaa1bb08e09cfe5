#include "formulas/numbers/signs.hpp"

#include <algorithm>

#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/cancellation.hpp"
#include "formulas/numbers/enclosure.hpp"
#include "formulas/numbers/products.hpp"
#include "formulas/numbers/sign_arithmetic.hpp"

namespace aggcheck::numbers {
namespace {

Signs signs_of(const Real& value);

Signs signs_of(const Rational& value) {
  return Signs::of(cln::compare(value, Rational(0)));
}

Signs either(const Signs& a, const Signs& b) {
  return {a.negative || b.negative, a.zero || b.zero, a.positive || b.positive};
}

Signs signs_of(const Parameter& parameter) {
  const std::optional<Bound>& lower = parameter.lower;
  const std::optional<Bound>& upper = parameter.upper;
  const bool negative = !lower || cln::minusp(lower->value);
  const bool positive = !upper || cln::plusp(upper->value);
  const bool from_zero = negative || (lower->included && cln::zerop(lower->value));
  const bool up_to_zero = positive || (upper->included && cln::zerop(upper->value));
  return {negative, from_zero && up_to_zero, positive};
}

Signs signs_of(const Atom& atom) {
  switch (atom.kind) {
    case Atom::Kind::parameter:
      return signs_of(atom.parameter);
    case Atom::Kind::log:
      return signs_of(atom.argument - 1);
    case Atom::Kind::root:
      return {.zero = true, .positive = true};
    case Atom::Kind::divisor:
      break;
  }
  return signs_of(atom.argument);
}

Signs signs_of(const Rational& coefficient, const Monomial& monomial) {
  Signs result = signs_of(coefficient);
  for (const Factor& factor : monomial.factors) {
    Signs signs = signs_of(*factor.atom);
    if (factor.power % 2 == 0) {
      signs = {.zero = signs.zero, .positive = true};
    }
    signs.zero = signs.zero && factor.power > 0;
    result = result * signs;
  }
  return result;
}

/// Adds up the signs of the terms. Beside parameters, the terms without any count as one.
Signs by_terms(const Real& value) {
  Signs result = Signs::of(0);
  std::vector<Real> constants;
  for (const Term& term : all_terms(value)) {
    if (value.has_parameters() && term.monomial->measure.samples == nullptr) {
      constants.push_back(as_real(term));
    } else if (result != Signs::any()) {
      result = result + signs_of(term.coefficient, *term.monomial);
    }
  }
  return result + signs_of(sum(constants));
}

/// For a*exp(x) - b*exp(y), compares the logarithms of the two sides.
Signs by_logarithms(const Real& value) {
  const std::vector<Term> terms = all_terms(value);
  const auto is_exponential = [](const Term& term) { return term.monomial->factors.empty(); };
  if (terms.size() != 2 || !std::ranges::all_of(terms, is_exponential)) {
    return Signs::any();
  }
  const Rational ratio = -terms[0].coefficient / terms[1].coefficient;
  if (cln::minusp(ratio)) {
    return signs_of(terms[0].coefficient);
  }
  const Real excess = log(Real(ratio)) + terms[0].monomial->exponent - terms[1].monomial->exponent;
  return signs_of(terms[0].coefficient) * signs_of(excess);
}

/// The same beside a root, where the two sides may have positive factors, as in 1 - sqrt(x)/x.
Signs by_logarithms_of_roots(const Real& value) {
  const std::vector<Term> terms = all_terms(value);
  const auto has_root = [](const Term& term) {
    return !compound_logs(term.monomial->exponent).empty();
  };
  if (terms.size() != 2 || std::ranges::none_of(terms, has_root)) {
    return Signs::any();
  }
  const int first = signs_of(terms[0].coefficient, *terms[0].monomial).single().value_or(0);
  const int second = signs_of(terms[1].coefficient, *terms[1].monomial).single().value_or(0);
  if (first * second >= 0) {
    return Signs::any();
  }
  return Signs::of(first) *
         signs_of(log(as_real(terms[0]) * first) - log(as_real(terms[1]) * second));
}

/// A combination of logs has the sign of the product that it is the log of, less one.
Signs by_exponential(const Real& value) {
  const std::vector<Term> logs = compound_logs(value);
  if (logs.empty()) {
    return Signs::any();
  }
  const Real product = exp(value / content_of(logs));
  // A power that stayed factored would lead `by_logarithms` straight back here.
  const bool expanded = std::ranges::all_of(Form::terms(product), [](const Term& term) {
    return compound_logs(term.monomial->exponent).empty();
  });
  return expanded ? signs_of(product - 1) : Signs::any();
}

/// A parameter with a bound that is a factor of some term.
AtomPtr bounded_parameter(const Real& value) {
  for (const Term& term : Form::terms(value)) {
    for (const Factor& factor : term.monomial->factors) {
      if (factor.atom->parameter.lower || factor.atom->parameter.upper) {
        return factor.atom;
      }
    }
  }
  return nullptr;
}

/// The coefficients of the powers of an atom, which may hold the atom inside exp, log or sqrt.
/// Empty if some power is negative or too high.
std::vector<Real> coefficients_in(const AtomPtr& atom, const Real& value) {
  constexpr long highest_degree = 200;
  std::vector<Real> coefficients;
  for (const Term& term : all_terms(value)) {
    Monomial rest = *term.monomial;
    const auto factor = std::ranges::find_if(
        rest.factors, [&](const Factor& other) { return order(*other.atom, *atom) == 0; });
    long degree = 0;
    if (factor != rest.factors.end()) {
      degree = factor->power;
      rest.factors.erase(factor);
    }
    if (degree < 0 || degree > highest_degree) {
      return {};
    }
    const auto index = static_cast<std::size_t>(degree);
    coefficients.resize(std::max(coefficients.size(), index + 1));
    coefficients[index] = coefficients[index] + as_real(term.coefficient, std::move(rest));
  }
  return coefficients;
}

/// From the coefficients of p(x) to those of p(origin + scale*x).
std::vector<Real> shifted(std::vector<Real> coefficients, const Real& origin, const Real& scale) {
  Real factor = 1;
  for (std::size_t done = 0; done < coefficients.size(); ++done) {
    Allowance::spend(coefficients.size());
    for (std::size_t index = coefficients.size() - 1; index > done; --index) {
      coefficients[index - 1] = coefficients[index - 1] + origin * coefficients[index];
    }
    coefficients[done] = coefficients[done] * factor;
    factor = factor * scale;
  }
  return coefficients;
}

/// Writes a polynomial in a bounded parameter x over products that are positive inside the range:
/// the powers of the distance from its one bound, or Bernstein's (x-a)^k * (b-x)^(d-k).
Signs by_range(const Real& value) {
  const AtomPtr atom = bounded_parameter(value);
  std::vector<Real> coefficients = atom ? coefficients_in(atom, value) : std::vector<Real>();
  if (coefficients.empty()) {
    return Signs::any();
  }
  const std::optional<Bound>& lower = atom->parameter.lower;
  const std::optional<Bound>& upper = atom->parameter.upper;
  if (lower && upper) {
    coefficients = shifted(coefficients, lower->value, upper->value - lower->value);
    std::ranges::reverse(coefficients);
    coefficients = shifted(coefficients, 1, 1);
    std::ranges::reverse(coefficients);
  } else {
    coefficients = shifted(coefficients, (lower ? lower : upper)->value, lower ? 1 : -1);
  }
  Signs result = Signs::of(0);
  for (const Real& coefficient : coefficients) {
    result = result + signs_of(coefficient);
    if (result == Signs::any()) {
      return result;
    }
  }
  if ((lower ? lower : upper)->included) {
    result = either(result, signs_of(coefficients.front()));
  }
  if (lower && upper && upper->included) {
    result = either(result, signs_of(coefficients.back()));
  }
  return result;
}

Signs by_factors(const Real& value) {
  const Factored factored = factor_out(value);
  const bool is_constant = value.has_parameters() && !factored.primitive.has_parameters();
  Signs primitive = is_constant ? signs_of(factored.primitive) : Signs::any();
  for (const auto rule :
       {by_range, by_logarithms, by_terms, by_exponential, by_logarithms_of_roots}) {
    if (!primitive.single()) {
      primitive = primitive & rule(factored.primitive);
    }
  }
  return signs_of(factored.content, factored.common) * primitive;
}

Signs by_cancellation(const Real& value) {
  return !is_plainly_nonzero(value) && cancels(value) ? Signs::of(0) : Signs::any();
}

Signs by_precise_balls(const Real& value) {
  if (value.has_parameters()) {
    return Signs::any();
  }
  const std::optional<int> sign = sign_by_balls(reduced(value), highest_precision);
  return sign ? Signs::of(*sign) : Signs::any();
}

Signs signs_of(const Real& value) {
  Allowance::spend(1);
  if (const std::optional<Rational> plain = value.rational()) {
    return signs_of(*plain);
  }
  if (!value.has_parameters()) {
    if (const std::optional<int> sign = sign_by_balls(value, quick_precision)) {
      return Signs::of(*sign);
    }
  }
  Signs result = Signs::any();
  for (const auto rule : {by_terms, by_cancellation, by_factors, by_precise_balls}) {
    if (!result.single()) {
      result = result & attempt(Signs::any(), [&] { return rule(value); });
    }
  }
  return result;
}

}  // namespace

std::optional<int> Signs::single() const {
  for (const int sign : {-1, 0, 1}) {
    if (*this == of(sign)) {
      return sign;
    }
  }
  return std::nullopt;
}

Signs possible_signs(const Real& value) {
  if (const std::optional<Rational> plain = value.rational()) {
    return signs_of(*plain);
  }
  return attempt(
      Signs::any(), [&] { return signs_of(value); }, 4 * attempt_steps);
}

}  // namespace aggcheck::numbers
