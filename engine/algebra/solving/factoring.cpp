// FLINT cannot be interrupted, so the size of a polynomial is bounded and paid for first.
#include "engine/algebra/solving/factoring.hpp"

#include <flint/fmpz.h>
#include <flint/fmpz_mpoly.h>
#include <flint/fmpz_mpoly_factor.h>

#include <algorithm>
#include <memory>

namespace aggcheck::algebra {
namespace {

constexpr std::size_t most_factored_terms = 2000;
constexpr std::size_t most_factored_variables = 60;
constexpr std::size_t most_factored_bits = 20'000;

/// FLINT's objects for one polynomial.
class Factoriser {
 public:
  explicit Factoriser(std::size_t variables) : variables_(variables) {
    fmpz_mpoly_ctx_init(ring_, static_cast<long>(variables), ORD_LEX);
    fmpz_mpoly_init(whole_, ring_);
    fmpz_mpoly_factor_init2(factors_, 1, ring_);
    fmpz_init(number_);
  }
  Factoriser(const Factoriser&) = delete;
  Factoriser& operator=(const Factoriser&) = delete;
  ~Factoriser() {
    fmpz_clear(number_);
    fmpz_mpoly_factor_clear(factors_, ring_);
    fmpz_mpoly_clear(whole_, ring_);
    fmpz_mpoly_ctx_clear(ring_);
  }

  std::optional<IrreducibleFactors> run(const IntegerPolynomial& polynomial) {
    for (const auto& [exponents, coefficient] : polynomial) {
      fmpz_set_str(number_, to_string(Rational(coefficient)).c_str(), 10);
      fmpz_mpoly_push_term_fmpz_ui(whole_, number_, exponents.data(), ring_);
    }
    fmpz_mpoly_sort_terms(whole_, ring_);
    if (fmpz_mpoly_factor(factors_, whole_, ring_) == 0) {
      return std::nullopt;
    }
    IrreducibleFactors result{.sign = fmpz_sgn(factors_->constant)};
    for (long index = 0; index < factors_->num; ++index) {
      result.powers.emplace_back(read(factors_->poly + index), fmpz_get_si(factors_->exp + index));
    }
    return result;
  }

 private:
  IntegerPolynomial read(const fmpz_mpoly_struct* factor) {
    IntegerPolynomial polynomial;
    std::vector<unsigned long> exponents(variables_);
    for (long term = 0; term < fmpz_mpoly_length(factor, ring_); ++term) {
      fmpz_mpoly_get_term_exp_ui(exponents.data(), factor, term, ring_);
      fmpz_mpoly_get_term_coeff_fmpz(number_, factor, term, ring_);
      const std::unique_ptr<char, void (*)(void*)> digits(fmpz_get_str(nullptr, 10, number_),
                                                          flint_free);
      polynomial.emplace(exponents, Integer(digits.get()));
    }
    return polynomial;
  }

  std::size_t variables_;
  fmpz_mpoly_ctx_t ring_;
  fmpz_mpoly_t whole_;
  fmpz_mpoly_factor_t factors_;
  fmpz_t number_;
};

}  // namespace

std::optional<IrreducibleFactors> irreducible_factors(const IntegerPolynomial& polynomial,
                                                      Budget& budget) {
  const std::size_t variables = polynomial.begin()->first.size();
  unsigned long degree = 0;
  std::size_t bits = 0;
  for (const auto& [exponents, coefficient] : polynomial) {
    degree = std::max(degree, std::ranges::max(exponents));
    bits = std::max<std::size_t>(bits, cln::integer_length(coefficient));
  }
  if (polynomial.size() > most_factored_terms || variables > most_factored_variables ||
      degree > highest_factored_degree || bits > most_factored_bits) {
    return std::nullopt;
  }
  budget.spend(variables * (degree + 4) * (4 * polynomial.size() + degree * (degree + bits / 64)));
  return Factoriser(variables).run(polynomial);
}

}  // namespace aggcheck::algebra
