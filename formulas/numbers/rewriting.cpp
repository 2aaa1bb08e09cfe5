#include "formulas/numbers/rewriting.hpp"

#include <algorithm>

#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/integer_logs.hpp"

namespace aggcheck::numbers {
namespace {

void gather(const Real& value, Atoms& atoms) {
  Allowance::spend(Form::terms(value).size());
  for (const Term& term : Form::terms(value)) {
    gather(term.monomial->exponent, atoms);
    for (const Factor& factor : term.monomial->factors) {
      if (atoms.insert(factor.atom).second) {
        gather(factor.atom->argument, atoms);
      }
    }
  }
}

Real rebuild(const Real& value, Replacements& known);

Real rebuild(const AtomPtr& atom, Replacements& known) {
  if (const auto found = known.find(atom); found != known.end()) {
    return found->second;
  }
  Real result = rebuild(atom->argument, known);
  if (result == atom->argument) {
    result = as_real(atom);
  } else if (atom->kind == Atom::Kind::log) {
    result = log(result);
  } else if (atom->kind == Atom::Kind::root) {
    result = sqrt(result);
  }
  known.emplace(atom, result);
  return result;
}

Real rebuild(const Real& value, Replacements& known) {
  std::vector<Real> terms{Form::constant(value)};
  for (const Term& term : Form::terms(value)) {
    Real product = exp(rebuild(term.monomial->exponent, known)) * term.coefficient;
    for (const Factor& factor : term.monomial->factors) {
      product = product * power(rebuild(factor.atom, known), factor.power);
    }
    terms.push_back(product);
  }
  return sum(terms);
}

}  // namespace

Atoms atoms_of(const Real& value) {
  Atoms atoms;
  gather(value, atoms);
  return atoms;
}

Real replace(const Real& value, Replacements replacements) {
  return replacements.empty() ? value : rebuild(value, replacements);
}

Real on_coprime_basis(const Real& value) {
  std::vector<AtomPtr> logs;
  std::vector<Integer> integers;
  for (const AtomPtr& atom : atoms_of(value)) {
    if (const auto integer = atom->argument.rational(); integer && atom->kind == Atom::Kind::log) {
      logs.push_back(atom);
      integers.push_back(cln::numerator(*integer));
    }
  }
  const std::vector<Integer> basis = coprime_basis(integers);
  Replacements replacements;
  for (std::size_t index = 0; index < logs.size(); ++index) {
    if (std::find(basis.begin(), basis.end(), integers[index]) == basis.end()) {
      replacements.emplace(logs[index], log_over(basis, integers[index]));
    }
  }
  return replace(value, std::move(replacements));
}

}  // namespace aggcheck::numbers
