#include "engine/counting/marginals/marginal_form.hpp"

#include <algorithm>

#include "engine/algebra/growth.hpp"
#include "engine/algebra/identity.hpp"

namespace aggcheck {
namespace {

/// The form that reaches as far as `within` does.
const MarginalForm* outermost(const std::vector<MarginalForm>& forms, const Box& within) {
  const auto found = std::ranges::find_if(forms, [&](const MarginalForm& form) {
    return std::ranges::equal(form.sizes, within, {}, &Interval::high, &Interval::high);
  });
  return found == forms.end() ? nullptr : &*found;
}

bool extends_to(const MarginalForm& general, const MarginalForm& form, Budget& budget) {
  const Quotient wide = pin(general.probability, form.sizes);
  const Quotient own = pin(form.probability, form.sizes);
  const ClosedForm gap = product(wide.numerator, own.denominator, budget) -
                         product(wide.denominator, own.numerator, budget);
  return vanishes(gap, budget) == Answer::yes &&
         is_zero(evaluate(wide.denominator, corner(form.sizes))) == Answer::no;
}

MarginalForm reduced(const MarginalForm& form, Budget& budget) {
  const Real value = simplify(evaluate(form.probability, corner(form.sizes)));
  if (is_constantly(form, value, budget) == Answer::yes) {
    return {form.sizes, {ClosedForm(value)}};
  }
  const Quotient own = pin(form.probability, form.sizes);
  const ClosedForm numerator = by_class(own.numerator, budget);
  const ClosedForm denominator = by_class(own.denominator, budget);
  const ClosedForm scale = exponential(Real(-1) * denominator.terms().begin()->first);
  return {form.sizes,
          divide(product(numerator, scale, budget), product(denominator, scale, budget))};
}

}  // namespace

Answer is_constantly(const MarginalForm& form, const Real& value, Budget& budget) {
  budget.spend(8 * form.probability.denominator.length());
  return vanishes(pin(excess_over(form.probability, value), form.sizes), budget);
}

std::vector<MarginalForm> tidied(std::vector<MarginalForm> forms, const Box& within,
                                 Budget& budget) {
  const MarginalForm* general = outermost(forms, within);
  if (general != nullptr && std::ranges::all_of(forms, [&](const MarginalForm& form) {
        return &form == general || extends_to(*general, form, budget);
      })) {
    MarginalForm whole = *general;
    for (const MarginalForm& form : forms) {
      for (std::size_t domain = 0; domain < within.size(); ++domain) {
        whole.sizes[domain].low = std::min(whole.sizes[domain].low, form.sizes[domain].low);
      }
    }
    // Where no world is possible at the corner, the form has no value there.
    if (is_zero(evaluate(whole.probability.denominator, corner(whole.sizes))) == Answer::no) {
      forms = {whole};
    }
  }
  std::ranges::sort(forms, {}, &MarginalForm::sizes);
  for (MarginalForm& form : forms) {
    form = reduced(form, budget);
  }
  return forms;
}

std::optional<Real> limit_of(const std::vector<MarginalForm>& forms, const Box& within,
                             Budget& budget) {
  const MarginalForm* general = outermost(forms, within);
  if (general == nullptr || !general->has_worlds) {
    return std::nullopt;
  }
  Substitution together;
  for (AxisId domain = 0; domain < within.size(); ++domain) {
    together[domain] = Polynomial::variable(0);
  }
  const std::optional<Limit> limit =
      limit_of(substitute(pin(general->probability, within), together, budget), budget);
  return limit && limit->infinite == 0 ? std::optional(simplify(limit->value)) : std::nullopt;
}

}  // namespace aggcheck
