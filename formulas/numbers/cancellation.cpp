#include "formulas/numbers/cancellation.hpp"

#include <algorithm>

#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/enclosure.hpp"
#include "formulas/numbers/products.hpp"
#include "formulas/numbers/rewriting.hpp"

namespace aggcheck {
namespace numbers {
namespace {

/// How often one proof may lead to another.
constexpr int proof_depth = 5;

bool are_near(const Reach& reach, const Term& left, const Term& right) {
  const Real ratio = left.monomial->exponent - right.monomial->exponent;
  Allowance::spend(1);
  return std::ranges::all_of(Form::terms(ratio), [&](const Term& term) {
    const Real* base = log_argument(term);
    return base == nullptr || is_within(reach, *base, cln::truncate1(term.coefficient));
  });
}

/// Sorts the terms into groups whose powers are near each other, and multiplies out what is left
/// of each group beside its common power: 2*2^N - 2^(N+1) is 2^N * (2 - 2).
Real with_powers_added(const Real& value, const Reach& reach) {
  std::vector<std::vector<Term>> groups;
  for (const Term& term : all_terms(value)) {
    const auto group = std::ranges::find_if(
        groups, [&](const auto& members) { return are_near(reach, members.front(), term); });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(term);
  }
  std::vector<Real> parts;
  for (const std::vector<Term>& group : groups) {
    const Monomial common{.exponent = common_monomial(group).exponent};
    parts.push_back(divide_terms(group, common, reach) * exp(common.exponent));
  }
  return sum(parts);
}

Real without_denominators(const Real& value) {
  const std::vector<Term> terms = all_terms(value);
  Monomial denominators = common_monomial(terms);
  std::erase_if(denominators.factors, [](const Factor& factor) { return factor.power > 0; });
  return denominators.is_one() ? value : divide_terms(terms, denominators);
}

bool cancels_within(const Real& value, int depth);

bool are_equal(const Real& left, const Real& right, int depth) {
  const Real difference = left - right;
  return !is_plainly_nonzero(difference) && cancels_within(difference, depth);
}

/// One atom in terms of another, if their arguments are equal or, for logs, one divides the other.
std::optional<Real> in_terms_of(const AtomPtr& other, const Atom& atom, int depth) {
  if (atom.kind == Atom::Kind::log && other->kind == Atom::Kind::log) {
    if (const std::optional<Real> quotient = exact_quotient(atom.argument, other->argument)) {
      return as_real(other) + log(*quotient);
    }
  }
  if (atom.kind == Atom::Kind::root && other->kind == Atom::Kind::log) {
    const Factored ratio = factor_out(atom.argument / other->argument);
    if (cln::plusp(ratio.content) && ratio.common.factors.empty() && ratio.primitive == Real(1)) {
      return exp((log(Real(ratio.content)) + ratio.common.exponent + as_real(other)) / 2);
    }
  }
  if (atom.kind == other->kind && are_equal(atom.argument, other->argument, depth)) {
    return as_real(other);
  }
  return std::nullopt;
}

Real with_atoms_merged(const Real& value, int depth) {
  Atoms atoms = atoms_of(value);
  std::erase_if(atoms, [](const AtomPtr& atom) {
    return atom->kind == Atom::Kind::divisor || atom->argument.rational();
  });
  Replacements replacements;
  for (const AtomPtr& atom : atoms) {
    for (const AtomPtr& other : atoms) {
      if (other == atom || replacements.contains(other)) {
        continue;
      }
      if (const std::optional<Real> same = in_terms_of(other, *atom, depth)) {
        replacements.emplace(atom, *same);
        break;
      }
    }
  }
  return replace(value, std::move(replacements));
}

Real with_exponents_merged(const Real& value, int depth) {
  std::vector<Real> exponents{Real()};
  std::vector<Real> terms;
  for (const Term& term : all_terms(value)) {
    const Real exponent = simplify(term.monomial->exponent);
    auto same = std::ranges::find_if(
        exponents, [&](const Real& other) { return are_equal(exponent, other, depth); });
    if (same == exponents.end()) {
      same = exponents.insert(same, exponent);
    }
    terms.push_back(normal_form(term.coefficient, {term.monomial->factors, *same}));
  }
  return sum(terms);
}

/// x is zero if exp(x/c) is one, and the right c turns a combination of logs into a product.
bool cancels_as_product(const Real& value, int depth) {
  const std::vector<Term> logs = compound_logs(value);
  return !logs.empty() && cancels_within(exp(value / content_of(logs)) - 1, depth);
}

/// The terms of the exponent that are fractional powers of something other than an integer.
Real radical_of(const Term& term) {
  std::vector<Term> roots = compound_logs(term.monomial->exponent);
  std::erase_if(roots, [](const Term& part) { return cln::denominator(part.coefficient) == 1; });
  return Form::make(0, std::move(roots));
}

/// a + b is zero if a and -b have one sign and equal logs, which undoes a root that only a has.
bool cancels_as_logs(const Real& value, int depth) {
  const std::vector<Term> terms = all_terms(value);
  const auto rooted =
      std::ranges::find_if(terms, [](const Term& term) { return radical_of(term) != Real(); });
  if (rooted == terms.end()) {
    return false;
  }
  std::vector<Real> alike;
  for (const Term& term : terms) {
    if (radical_of(term) == radical_of(*rooted)) {
      alike.push_back(as_real(term));
    }
  }
  const Real one = sum(alike);
  const Real other = one - value;
  const int side = sign(one).value_or(0);
  return side != 0 && sign(other) == side &&
         cancels_within(log(one * side) - log(other * side), depth);
}

bool cancels_within(const Real& value, int depth) {
  if (value.rational() || depth == 0) {
    return value == Real();
  }
  if (attempt(
          false, [&] { return cancels_as_product(value, depth - 1); }, attempt_steps / 3)) {
    return true;
  }
  const Real rest = cross_multiplied(value);
  if (rest.rational()) {
    return rest == Real();
  }
  const Real merged = with_exponents_merged(with_atoms_merged(rest, depth - 1), depth - 1);
  if (merged != rest && cancels_within(merged, depth - 1)) {
    return true;
  }
  const Real primitive = factor_out(rest).primitive;
  return (primitive != value && cancels_as_product(primitive, depth - 1)) ||
         cancels_as_logs(primitive, depth - 1);
}

}  // namespace

Real reduced(const Real& value) {
  const Real near = with_powers_added(on_coprime_basis(value), everyday_reach);
  return attempt(
      near, [&] { return with_powers_added(near, far_reach); }, attempt_steps / 2);
}

Real cross_multiplied(const Real& value) {
  constexpr int rounds = 4;
  Real current = value;
  for (int round = 0; round < rounds && !current.rational(); ++round) {
    const Real next = reduced(without_denominators(current));
    if (next == current) {
      break;
    }
    current = next;
  }
  return current;
}

bool cancels(const Real& value) {
  return attempt(false, [&] { return cross_multiplied(value) == Real(); }) ||
         attempt(false, [&] { return cancels_within(value, proof_depth); });
}

}  // namespace numbers

Real simplify(const Real& value) {
  using namespace numbers;
  const auto shorter = [](const Real& one, const Real& other) {
    return Form::measure(other).size < Form::measure(one).size ? other : one;
  };
  if (value.rational()) {
    return value;
  }
  const Real added = attempt(value, [&] {
    return shorter(value, with_powers_added(on_coprime_basis(value), everyday_reach));
  });
  return attempt(added, [&] {
    const Factored factored = factor_out(added);
    return shorter(added, factored.primitive * normal_form(factored.content, factored.common));
  });
}

}  // namespace aggcheck
