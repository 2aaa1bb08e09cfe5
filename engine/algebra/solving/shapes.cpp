#include "engine/algebra/solving/shapes.hpp"

#include <algorithm>
#include <set>

#include "engine/algebra/solving/factoring.hpp"
#include "formulas/numbers/products.hpp"
#include "formulas/numbers/rewriting.hpp"
#include "formulas/numbers/size_symbols.hpp"

namespace aggcheck::algebra {
namespace {

using numbers::Atom;
using numbers::AtomPtr;
using NumberTerms = std::vector<numbers::Term>;

constexpr long highest_kernel_degree = 100'000;

/// The greatest number of which both are whole multiples.
Rational common_step(const Rational& left, const Rational& right) {
  return Rational(cln::gcd(cln::numerator(left), cln::numerator(right))) /
         Rational(cln::lcm(cln::denominator(left), cln::denominator(right)));
}

/// A variable of a polynomial, with its exponent in each term.
struct Generator {
  Real value;
  std::vector<Rational> exponents;
};

/// Adds variables for the factors `exp(multiple * unit)`, less the least of these.
void add_exponentials(std::vector<Generator>& generators, const Real& unit,
                      std::vector<Rational> multiples) {
  const Rational least = std::ranges::min(multiples);
  Rational step = 0;
  for (Rational& multiple : multiples) {
    multiple = multiple - least;
    step = common_step(step, multiple);
  }
  if (cln::zerop(step)) {
    return;
  }
  if (std::ranges::max(multiples) <= step * highest_factored_degree) {
    for (Rational& multiple : multiples) {
      multiple = multiple / step;
    }
    generators.push_back({exp(unit * step), std::move(multiples)});
    return;
  }
  // Learnt decimals have only a tiny step in common, so each is a variable of its own.
  std::set<Rational> distinct(multiples.begin(), multiples.end());
  distinct.erase(0);
  for (const Rational& own : distinct) {
    Generator& generator = generators.emplace_back(Generator{.value = exp(unit * own)});
    for (const Rational& multiple : multiples) {
      generator.exponents.emplace_back(multiple == own ? 1 : 0);
    }
  }
}

std::vector<Generator> generators_of(const NumberTerms& terms) {
  const std::vector<Rational> zeros(terms.size(), 0);
  std::map<AtomPtr, std::vector<Rational>, numbers::AtomOrder> atoms;
  std::map<Real, std::vector<Rational>> units;
  for (std::size_t index = 0; index < terms.size(); ++index) {
    for (const numbers::Factor& factor : terms[index].monomial->factors) {
      atoms.try_emplace(factor.atom, zeros).first->second[index] = Integer(factor.power);
    }
    for (const auto& [unit, multiple] : terms[index].monomial->exponent.summands()) {
      units.try_emplace(unit, zeros).first->second[index] = multiple;
    }
  }
  std::vector<Generator> generators;
  generators.reserve(atoms.size() + units.size());
  for (auto& [atom, exponents] : atoms) {
    generators.push_back({numbers::as_real(atom), std::move(exponents)});
  }
  for (auto& [unit, multiples] : units) {
    add_exponentials(generators, unit, std::move(multiples));
  }
  return generators;
}

/// Nothing if an exponent is negative. The coefficients must be whole.
std::optional<IntegerPolynomial> over_generators(const NumberTerms& terms,
                                                 const std::vector<Generator>& generators) {
  IntegerPolynomial polynomial;
  for (std::size_t index = 0; index < terms.size(); ++index) {
    std::vector<unsigned long> exponents;
    for (const Generator& generator : generators) {
      if (cln::minusp(generator.exponents[index])) {
        return std::nullopt;
      }
      exponents.push_back(cln::cl_I_to_ulong(cln::numerator(generator.exponents[index])));
    }
    polynomial.emplace(std::move(exponents), cln::numerator(terms[index].coefficient));
  }
  return polynomial;
}

Real from_generators(const IntegerPolynomial& polynomial,
                     const std::vector<Generator>& generators) {
  std::vector<Real> terms;
  for (const auto& [exponents, coefficient] : polynomial) {
    Real term = Rational(coefficient);
    for (std::size_t index = 0; index < generators.size(); ++index) {
      if (exponents[index] > 0) {
        term = term * power(generators[index].value, static_cast<long>(exponents[index]));
      }
    }
    terms.push_back(term);
  }
  return sum(terms);
}

/// Multiplies by a power of the value's sign and common factors, and returns the sum that is left.
Real take_common_factors(Factorisation& whole, const Real& value, long times) {
  const numbers::Factored factored = numbers::factor_out(value);
  const int sign = cln::compare(factored.content, Rational(0));
  whole.sign *= times % 2 == 0 ? sign * sign : sign;
  for (const numbers::Factor& factor : factored.common.factors) {
    whole.powers[numbers::as_real(factor.atom)] += factor.power * times;
  }
  return factored.primitive;
}

/// Nothing if the sum does not split.
std::optional<Factorisation> split_sum(const Real& primitive, Budget& budget) {
  const NumberTerms terms = numbers::all_terms(primitive);
  if (!primitive.has_parameters() || terms.size() < 2) {
    return std::nullopt;
  }
  const std::vector<Generator> generators = generators_of(terms);
  budget.spend(terms.size() * generators.size());
  const std::optional<IntegerPolynomial> polynomial = over_generators(terms, generators);
  const std::optional<IrreducibleFactors> factors =
      polynomial ? irreducible_factors(*polynomial, budget) : std::nullopt;
  if (!factors || (factors->powers.size() == 1 && factors->powers[0].second == 1)) {
    return std::nullopt;
  }
  Factorisation result{.sign = factors->sign};
  for (const auto& [factor, times] : factors->powers) {
    const Real rest = take_common_factors(result, from_generators(factor, generators), times);
    result.powers[rest] += times;
  }
  return result;
}

/// A term as `rest * atom^degree * exp(exponent)`, where only `rest` is free of the unknown.
struct SplitTerm {
  Real rest;
  AtomPtr atom;
  long degree = 0;
  Real exponent;
};

/// Nothing if two atoms hold the unknown, or one that is in a denominator.
std::optional<SplitTerm> split_term(const numbers::Term& term, const std::string& unknown) {
  SplitTerm split;
  numbers::Monomial rest;
  for (const numbers::Factor& factor : term.monomial->factors) {
    if (!symbols_in(numbers::as_real(factor.atom)).contains(unknown)) {
      rest.factors.push_back(factor);
    } else if (split.atom || factor.power < 0) {
      return std::nullopt;
    } else {
      split.atom = factor.atom;
      split.degree = factor.power;
    }
  }
  for (const auto& [unit, multiple] : term.monomial->exponent.summands()) {
    if (symbols_in(unit).contains(unknown)) {
      split.exponent = split.exponent + unit * multiple;
    }
  }
  rest.exponent = term.monomial->exponent - split.exponent;
  split.rest = numbers::normal_form(term.coefficient, std::move(rest));
  return split;
}

using SplitSums = std::vector<std::vector<SplitTerm>>;

/// Sets the degree of each term, if the exponents of each sum differ by multiples of one number.
std::optional<Kernel> exponential_kernel(SplitSums& sums) {
  std::optional<Real> direction;
  std::vector<std::vector<Rational>> multiples;
  Rational step = 0;
  for (const std::vector<SplitTerm>& terms : sums) {
    std::vector<Rational>& own = multiples.emplace_back();
    for (const SplitTerm& term : terms) {
      const Real gap = term.exponent - terms[0].exponent;
      const Rational multiple = gap == Real() ? Rational(0) : gap.summands().back().second;
      if (!direction && gap != Real()) {
        direction = gap / multiple;
      }
      if (gap != direction.value_or(Real()) * multiple) {
        return std::nullopt;
      }
      own.push_back(multiple);
      step = common_step(step, multiple);
    }
  }
  if (!direction) {
    return std::nullopt;
  }
  for (std::size_t index = 0; index < sums.size(); ++index) {
    const Rational least = std::ranges::min(multiples[index]);
    for (std::size_t term = 0; term < sums[index].size(); ++term) {
      const Rational degree = (multiples[index][term] - least) / step;
      if (degree > highest_kernel_degree) {
        return std::nullopt;
      }
      sums[index][term].degree = cln::cl_I_to_long(cln::numerator(degree));
    }
  }
  return Kernel{Kernel::Kind::exp, *direction * step, exp(*direction * step)};
}

std::optional<Kernel> atom_kernel(const SplitSums& sums, const AtomPtr& atom) {
  for (const std::vector<SplitTerm>& terms : sums) {
    const auto fits = [&](const SplitTerm& term) {
      return term.exponent == terms[0].exponent && (!term.atom || order(*term.atom, *atom) == 0);
    };
    if (!std::ranges::all_of(terms, fits)) {
      return std::nullopt;
    }
  }
  const Real value = numbers::as_real(atom);
  if (atom->kind == Atom::Kind::parameter) {
    return Kernel{Kernel::Kind::itself, value, value};
  }
  return Kernel{atom->kind == Atom::Kind::log ? Kernel::Kind::log : Kernel::Kind::root,
                atom->argument, value};
}

NumberTerms logs_with_parameters(const Real& value) {
  NumberTerms logs = numbers::compound_logs(value);
  std::erase_if(logs, [](const numbers::Term& term) { return !as_real(term).has_parameters(); });
  return logs;
}

/// What stands under each square root among the term's factors, if it has parameters.
std::set<Real> radicands_in(const numbers::Term& term) {
  std::set<Real> radicands;
  for (const numbers::Factor& factor : term.monomial->factors) {
    if (factor.atom->kind == Atom::Kind::root && factor.atom->argument.has_parameters()) {
      radicands.insert(factor.atom->argument);
    }
  }
  for (const numbers::Term& part : logs_with_parameters(term.monomial->exponent)) {
    if (cln::denominator(part.coefficient) == 2) {
      radicands.insert(*numbers::log_argument(part));
    }
  }
  return radicands;
}

}  // namespace

Factorisation factorisation_of(const Real& value, Budget& budget) {
  Factorisation whole;
  const Real primitive = take_common_factors(whole, value, 1);
  const Factorisation rest =
      split_sum(primitive, budget).value_or(Factorisation{.powers = {{primitive, 1}}});
  whole.sign *= rest.sign;
  for (const auto& [base, times] : rest.powers) {
    whole.powers[base] += times;
  }
  std::erase_if(whole.powers, [](const auto& own) { return own.second == 0 || own.first == 1; });
  return whole;
}

std::optional<KernelPolynomials> in_one_kernel(const std::vector<Real>& values,
                                               const std::string& unknown) {
  SplitSums sums;
  AtomPtr atom;
  for (const Real& value : values) {
    std::vector<SplitTerm>& terms = sums.emplace_back();
    for (const numbers::Term& term : numbers::all_terms(value)) {
      std::optional<SplitTerm> split = split_term(term, unknown);
      if (!split) {
        return std::nullopt;
      }
      atom = atom ? atom : split->atom;
      terms.push_back(std::move(*split));
    }
    if (terms.empty()) {
      return std::nullopt;
    }
  }
  const std::optional<Kernel> kernel = atom ? atom_kernel(sums, atom) : exponential_kernel(sums);
  if (!kernel) {
    return std::nullopt;
  }
  KernelPolynomials result{.kernel = *kernel};
  for (const std::vector<SplitTerm>& terms : sums) {
    Coefficients& polynomial = result.polynomials.emplace_back();
    for (const SplitTerm& term : terms) {
      polynomial[term.degree] = polynomial[term.degree] + term.rest;
    }
    std::erase_if(polynomial, [](const auto& entry) { return entry.second == Real(); });
    if (polynomial.empty() || polynomial.rbegin()->first == 0) {
      return std::nullopt;
    }
  }
  return result;
}

Real value_at(const Coefficients& polynomial, const Real& point) {
  std::vector<Real> terms;
  for (const auto& [degree, coefficient] : polynomial) {
    terms.push_back(coefficient * power(point, degree));
  }
  return sum(terms);
}

bool has_logs(const Real& value) {
  return !logs_with_parameters(value).empty();
}

std::optional<Real> without_logs(const Real& value) {
  const NumberTerms logs = logs_with_parameters(value);
  if (logs.empty()) {
    return std::nullopt;
  }
  const Real product = exp(value / numbers::content_of(logs));
  const auto stays_factored = [](const numbers::Term& term) {
    return has_logs(term.monomial->exponent);
  };
  return std::ranges::any_of(numbers::all_terms(product), stays_factored)
             ? std::nullopt
             : std::optional(product - 1);
}

Real terms_with_root(const Real& value) {
  std::map<Real, Real> by_radicand;
  for (const numbers::Term& term : numbers::all_terms(value)) {
    for (const Real& radicand : radicands_in(term)) {
      by_radicand[radicand] = by_radicand[radicand] + as_real(term);
    }
  }
  return by_radicand.empty() ? Real() : by_radicand.rbegin()->second;
}

Real with_parameters(const Real& value, const std::map<std::string, Real>& values) {
  numbers::Replacements replacements;
  for (const AtomPtr& atom : numbers::atoms_of(value)) {
    const auto given = values.find(atom->parameter.name);
    if (atom->kind == Atom::Kind::parameter && given != values.end()) {
      replacements.emplace(atom, given->second);
    }
  }
  return numbers::replace(value, std::move(replacements));
}

std::size_t bulk(const Real& value) {
  return numbers::Form::measure(value).size;
}

}  // namespace aggcheck::algebra
