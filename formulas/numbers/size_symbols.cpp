#include "formulas/numbers/size_symbols.hpp"

#include <algorithm>

#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/rewriting.hpp"
#include "formulas/syntax/size_names.hpp"

namespace aggcheck {
namespace {

bool is_of_size(const Valuation::value_type& entry) {
  return sized_domain(entry.first).has_value();
}

/// A sample has a value for every symbol of the question, so most numbers need no walk.
bool may_have_size(const Real& value) {
  if (!value.has_parameters()) {
    return false;
  }
  const Valuation& sample = numbers::Form::measure(value).samples->front();
  return std::ranges::any_of(sample, is_of_size);
}

}  // namespace

std::map<std::string, Real> symbols_in(const Real& value) {
  std::map<std::string, Real> symbols;
  for (const numbers::AtomPtr& atom : numbers::atoms_of(value)) {
    if (atom->kind == numbers::Atom::Kind::parameter) {
      symbols.emplace(atom->parameter.name, numbers::as_real(atom));
    }
  }
  return symbols;
}

std::map<std::string, Real> size_symbols(const Real& value) {
  std::map<std::string, Real> symbols;
  if (!may_have_size(value)) {
    return symbols;
  }
  for (const auto& [name, symbol] : symbols_in(value)) {
    if (const std::optional<std::string> domain = sized_domain(name)) {
      symbols.emplace(*domain, symbol);
    }
  }
  return symbols;
}

bool has_size(const Real& value) {
  return !size_symbols(value).empty();
}

bool is_nonzero_at_large_sizes(const Real& value) {
  constexpr long large = 1'000'000;
  if (!has_size(value)) {
    return is_zero(value) == Answer::no;
  }
  numbers::Replacements larger;
  for (const numbers::AtomPtr& atom : numbers::atoms_of(value)) {
    if (sized_domain(atom->parameter.name)) {
      numbers::Atom raised = *atom;
      raised.parameter.lower->value = raised.parameter.lower->value + large;
      larger.emplace(atom, numbers::as_real(std::make_shared<const numbers::Atom>(raised)));
    }
  }
  const auto has_sign_at = [&](const Valuation& sample) {
    return numbers::attempt(false, [&] {
      const Real own = numbers::replace(substitute(value, without_sizes(sample)), larger);
      return sign(own).value_or(0) != 0;
    });
  };
  return std::ranges::any_of(*numbers::Form::measure(value).samples, has_sign_at);
}

Valuation without_sizes(Valuation values) {
  std::erase_if(values, is_of_size);
  return values;
}

}  // namespace aggcheck
