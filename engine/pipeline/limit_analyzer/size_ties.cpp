#include "engine/pipeline/limit_analyzer/size_ties.hpp"

#include <algorithm>

#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {
namespace {

Polynomial with_size_values(const Polynomial& polynomial, const Valuation& sizes) {
  Polynomial::Terms terms = polynomial.terms();
  for (auto& [powers, coefficient] : terms) {
    coefficient = substitute(coefficient, sizes);
  }
  return Polynomial(std::move(terms));
}

}  // namespace

ClosedForm tied(ClosedForm form, const Box& box, const Axes& axes, Budget& budget) {
  std::map<DomainId, std::vector<AxisId>> populations;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].size) {
      populations[*axes[axis].domain].push_back(axis);
    }
  }
  if (populations.empty()) {
    return form;
  }
  // Arithmetic on a size is several times as dear as on a plain number.
  budget.spend(400 * (1 + form.length()));
  Valuation numbers;
  Substitution counts;
  for (const auto& [domain, own] : populations) {
    const SizeSymbol& size = *axes[own[0]].size;
    const auto free = std::ranges::find_if(own, [&](AxisId axis) { return !box[axis].single(); });
    Polynomial rest(Real(Integer(size.named)));
    for (const AxisId axis : own) {
      if (free == own.end() || axis != *free) {
        rest = rest + pin(Polynomial::variable(axis), box);
      }
    }
    if (free == own.end()) {
      numbers[size.name] = rest.constant_term().rational().value();
    } else {
      counts[*free] = Polynomial(size.value) - rest;
    }
  }
  ClosedForm result;
  for (const auto& [exponent, coefficient] : form.terms()) {
    result +=
        ClosedForm(with_size_values(coefficient, numbers), with_size_values(exponent, numbers));
  }
  return counts.empty() ? result : substitute(result, counts, budget);
}

}  // namespace aggcheck
