// GiNaC sees only polynomials over the rationals, in symbols of our own, which avoids its traps:
// - It cannot tell that logs, roots and exponentials cancel. Each becomes a symbol here.
// - Its order of terms changes from run to run. Results go back into our own sorted form.
// - It expands without limit and throws on 0^0. Sizes are paid for first, and no exponent is zero.
#include "engine/algebra/expansion.hpp"

#include <ginac/ginac.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace aggcheck {
namespace {

/// What GiNaC takes to make one term of a result, in steps.
constexpr double steps_per_term = 25;

void pay_for_terms(double terms, Budget& budget) {
  constexpr double most = 1e18;
  budget.spend(static_cast<std::uint64_t>(std::min(most, steps_per_term * terms)));
}

/// The symbols of one computation, and what each stands for.
class Symbols {
 public:
  GiNaC::ex of_axis(AxisId axis) {
    const auto [entry, is_new] = axis_symbols_.try_emplace(axis);
    if (is_new) {
      axes_.emplace(entry->second, axis);
    }
    return entry->second;
  }

  GiNaC::ex of_polynomial(const Polynomial& polynomial) {
    GiNaC::exvector terms;
    for (const auto& [powers, coefficient] : polynomial.terms()) {
      GiNaC::exvector factors{of_number(coefficient)};
      for (const auto& [axis, exponent] : powers) {
        factors.push_back(GiNaC::pow(of_axis(axis), exponent));
      }
      terms.emplace_back(GiNaC::mul(factors));
    }
    return GiNaC::add(terms);
  }

  [[nodiscard]] Polynomial expand(const GiNaC::ex& expression) const {
    std::vector<Polynomial> terms;
    for (const GiNaC::ex& term : operands<GiNaC::add>(expression.expand())) {
      terms.push_back(monomial(term));
    }
    return sum(terms);
  }

 private:
  template <class Operation>
  static GiNaC::exvector operands(const GiNaC::ex& expression) {
    if (GiNaC::is_exactly_a<Operation>(expression)) {
      return {expression.begin(), expression.end()};
    }
    return {expression};
  }

  GiNaC::ex of_number(const Real& number) {
    GiNaC::exvector terms;
    for (const auto& [unit, factor] : number.summands()) {
      GiNaC::ex term = GiNaC::numeric(factor);
      if (unit != Real(1)) {
        const auto [entry, is_new] = number_symbols_.try_emplace(unit);
        if (is_new) {
          numbers_.emplace(entry->second, unit);
        }
        term *= entry->second;
      }
      terms.push_back(term);
    }
    return GiNaC::add(terms);
  }

  [[nodiscard]] Polynomial monomial(const GiNaC::ex& term) const {
    Powers powers;
    std::multiset<Real> numbers;
    for (const GiNaC::ex& factor : operands<GiNaC::mul>(term)) {
      if (GiNaC::is_exactly_a<GiNaC::numeric>(factor)) {
        numbers.emplace(cln::the<Rational>(GiNaC::ex_to<GiNaC::numeric>(factor).to_cl_N()));
        continue;
      }
      const bool is_power = GiNaC::is_exactly_a<GiNaC::power>(factor);
      const GiNaC::ex base = is_power ? factor.op(0) : factor;
      const int exponent = is_power ? GiNaC::ex_to<GiNaC::numeric>(factor.op(1)).to_int() : 1;
      if (const auto axis = axes_.find(base); axis != axes_.end()) {
        powers.emplace_back(axis->second, exponent);
        continue;
      }
      for (int copy = 0; copy < exponent; ++copy) {
        numbers.insert(numbers_.at(base));
      }
    }
    std::ranges::sort(powers);
    Real coefficient = 1;
    for (const Real& number : numbers) {
      coefficient = coefficient * number;
    }
    return Polynomial(Polynomial::Terms{{std::move(powers), coefficient}});
  }

  std::map<AxisId, GiNaC::symbol> axis_symbols_;
  std::map<Real, GiNaC::symbol> number_symbols_;
  std::map<GiNaC::ex, AxisId, GiNaC::ex_is_less> axes_;
  std::map<GiNaC::ex, Real, GiNaC::ex_is_less> numbers_;
};

double summand_count(const Polynomial& polynomial) {
  std::size_t count = 0;
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    count += coefficient.rational() ? 1 : coefficient.summands().size();
  }
  return static_cast<double>(count);
}

/// An upper bound on the number of terms that substituting makes.
double expanded_length(const Polynomial& polynomial, const Substitution& images) {
  double total = 0;
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    double terms = summand_count(Polynomial(coefficient));
    for (const auto& [axis, exponent] : powers) {
      const auto image = images.find(axis);
      const double length = image == images.end() ? 1 : std::max(1.0, summand_count(image->second));
      for (std::uint32_t factor = 1; factor <= exponent; ++factor) {
        terms *= (length + factor - 1) / factor;
      }
    }
    total += terms;
  }
  return total;
}

}  // namespace

Polynomial product(const std::vector<Polynomial>& factors, Budget& budget) {
  Polynomial result(Real(1));
  for (const Polynomial& factor : factors) {
    if (result.is_constant() || factor.is_constant()) {
      budget.spend(4 * (result.length() + factor.length()));
      result =
          result.is_constant() ? result.constant_term() * factor : factor.constant_term() * result;
      continue;
    }
    pay_for_terms(summand_count(result) * summand_count(factor), budget);
    Symbols symbols;
    result = symbols.expand(symbols.of_polynomial(result) * symbols.of_polynomial(factor));
  }
  return result;
}

Polynomial substitute(const Polynomial& polynomial, const Substitution& images, Budget& budget) {
  Symbols symbols;
  GiNaC::exmap replacements;
  for (const auto& [axis, image] : images) {
    if (polynomial.mentions(axis) && image != Polynomial::variable(axis)) {
      replacements.emplace(symbols.of_axis(axis), symbols.of_polynomial(image));
    }
  }
  if (replacements.empty()) {
    return polynomial;
  }
  pay_for_terms(expanded_length(polynomial, images), budget);
  return symbols.expand(
      symbols.of_polynomial(polynomial).subs(replacements, GiNaC::subs_options::no_pattern));
}

}  // namespace aggcheck
