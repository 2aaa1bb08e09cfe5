#include "formulas/numbers/zero_test.hpp"

#include <algorithm>

#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/cancellation.hpp"
#include "formulas/numbers/enclosure.hpp"
#include "formulas/numbers/rewriting.hpp"
#include "formulas/numbers/signs.hpp"
#include "formulas/numbers/size_symbols.hpp"

namespace aggcheck {

using namespace numbers;

namespace {

/// Is it a rational plus rational multiples of logs of integers?
bool is_log_linear(const Real& value) {
  return std::ranges::all_of(
      Form::terms(value), [](const Term& term) { return integer_log_argument(term).has_value(); });
}

/// What is left of a log-linear exponent when the rational factors of its exp are dropped.
Real irrational_part(const Real& exponent) {
  std::vector<Real> parts{Form::constant(exponent)};
  for (const Term& term : Form::terms(exponent)) {
    parts.push_back(as_real(Term{term.coefficient - cln::floor1(term.coefficient), term.monomial}));
  }
  return sum(parts);
}

/// Over a coprime basis, one and the logs of the basis are linearly independent (Lindemann). So are
/// the products of exp(q) and roots of the basis (Lindemann-Weierstrass, Besicovitch), and a term
/// that is no rational multiple of another therefore cannot cancel.
bool has_independent_term(const Real& number) {
  const Real value = on_coprime_basis(number);
  if (is_log_linear(value)) {
    return value != Real();
  }
  std::map<Real, int> occurrences;
  for (const Term& term : all_terms(value)) {
    if (!term.monomial->factors.empty() || !is_log_linear(term.monomial->exponent)) {
      return false;
    }
    ++occurrences[irrational_part(term.monomial->exponent)];
  }
  return std::ranges::any_of(occurrences, [](const auto& entry) { return entry.second == 1; });
}

/// For a number without parameters.
bool is_proved_nonzero(const Real& value) {
  if (attempt(false, [&] { return has_independent_term(cross_multiplied(value)); })) {
    return true;
  }
  return !possible_signs(value).zero;
}

/// The samples suit the weights, but a quotient made from them can still have a pole at one.
bool is_defined_at(const Real& value, const Valuation& sample) {
  for (long precision = quick_precision; precision <= highest_precision; precision *= 4) {
    if (enclose_at(value, sample, precision).is_finite()) {
      return true;
    }
  }
  return false;
}

const Valuation* provably_nonzero_at(const Real& value) {
  if (!value.has_parameters()) {
    return is_proved_nonzero(value) ? &samples_of(value).front() : nullptr;
  }
  for (const Valuation& sample : samples_of(value)) {
    if (attempt(false, [&] {
          return is_proved_nonzero(substitute(value, sample)) && is_defined_at(value, sample);
        })) {
      return &sample;
    }
  }
  return nullptr;
}

struct Finding {
  Answer answer;
  /// For `no`.
  const Valuation* witness = nullptr;
};

Finding examine(const Real& value) {
  if (const std::optional<Rational> plain = value.rational()) {
    return cln::zerop(*plain) ? Finding{Answer::yes}
                              : Finding{Answer::no, &samples_of(value).front()};
  }
  const Valuation* const none = nullptr;
  const Valuation* witness = attempt(
      none, [&] { return plainly_nonzero_at(value); }, 10 * attempt_steps);
  if (witness == nullptr && cancels(value)) {
    return {Answer::yes};
  }
  if (has_size(value)) {
    return {Answer::undecided};
  }
  if (witness == nullptr) {
    witness = attempt(
        none, [&] { return provably_nonzero_at(value); }, 5 * attempt_steps);
  }
  return {witness == nullptr ? Answer::undecided : Answer::no, witness};
}

}  // namespace

Answer is_zero(const Real& value) {
  return examine(value).answer;
}

std::optional<Valuation> nonzero_at(const Real& value) {
  const Finding finding = examine(value);
  return finding.answer == Answer::no ? std::optional(without_sizes(*finding.witness))
                                      : std::nullopt;
}

std::optional<int> sign(const Real& value) {
  return possible_signs(value).single();
}

Real substitute(const Real& value, const Valuation& values) {
  if (!value.has_parameters()) {
    return value;
  }
  Replacements replacements;
  for (const AtomPtr& atom : atoms_of(value)) {
    const auto given = values.find(atom->parameter.name);
    if (atom->kind == Atom::Kind::parameter && given != values.end()) {
      replacements.emplace(atom, given->second);
    }
  }
  return replace(value, std::move(replacements));
}

}  // namespace aggcheck
