#include "engine/aggregators/repair/correction.hpp"

#include <algorithm>

namespace aggcheck {
namespace {

constexpr std::uint64_t steps_per_cell = 5000;

const Real& leading(const Polynomial& polynomial) {
  return polynomial.terms().rbegin()->second;
}

/// log(wanted / form), if that is a polynomial. Some term of the form must then match the first.
std::optional<Polynomial> log_quotient(const ClosedForm& wanted, const ClosedForm& form,
                                       Budget& budget) {
  if (wanted.terms().empty()) {
    return std::nullopt;
  }
  const auto& [first_exponent, first] = *wanted.terms().begin();
  for (const auto& [exponent, coefficient] : form.terms()) {
    if (is_zero(leading(coefficient)) != Answer::no) {
      continue;
    }
    const ClosedForm left =
        product(wanted, ClosedForm(Polynomial(leading(coefficient)), exponent), budget);
    const ClosedForm right =
        product(form, ClosedForm(Polynomial(leading(first)), first_exponent), budget);
    if (vanishes(left - right, budget) == Answer::yes) {
      return first_exponent - exponent +
             Polynomial(log(simplify(leading(first) / leading(coefficient))));
    }
  }
  return std::nullopt;
}

class Corrector {
 public:
  /// `target` is what g should become, as a function of the sizes.
  Corrector(const ClosedForm& target, const Axes& axes, Budget& budget)
      : axes_(axes), budget_(budget) {
    Substitution sizes;
    for (AxisId axis = 0; axis < axes.size(); ++axis) {
      if (axes[axis].parent == axis) {
        sizes[axes[axis].group] = sizes[axes[axis].group] + Polynomial::variable(axis);
      }
    }
    target_ = substitute(target, sizes, budget);
  }

  Correction run(const Piecewise<ClosedForm>& g) && {
    const auto visit = [&](const Box& cell, Diagram::Label label) {
      if (!g.value(label).terms().empty()) {
        correct(cell, g.value(label));
      }
    };
    for_each_cell(g.diagram(), all_parents(axes_), visit, budget_);
    return std::move(result_);
  }

 private:
  void correct(const Box& cell, const ClosedForm& whole_form) {
    if (result_.obstacle) {
      return;
    }
    budget_.spend(steps_per_cell);
    const ClosedForm form = by_class(pin(whole_form, cell), budget_);
    const ClosedForm wanted = by_class(pin(target_, cell), budget_);
    if (const std::optional<Polynomial> log_factor = log_quotient(wanted, form, budget_)) {
      result_.cells.push_back({cell, *log_factor});
      return;
    }
    for (AxisId axis = 0; axis < cell.size(); ++axis) {
      if (cell[axis].bounded() && (form.mentions(axis) || wanted.mentions(axis))) {
        Box slice = cell;
        for (std::uint64_t value = cell[axis].low; value <= cell[axis].high && !result_.obstacle;
             ++value) {
          slice[axis] = {value, value};
          correct(slice, form);
        }
        return;
      }
    }
    result_.obstacle = {cell, form, along_edge(form, cell, axes_, budget_).first};
  }

  const Axes& axes_;
  Budget& budget_;
  ClosedForm target_;
  Correction result_;
};

}  // namespace

// If g cannot be made constant on some unbounded cell, its form there dictates the target.
Correction correction_for(const Piecewise<ClosedForm>& g, const Axes& axes, Budget& budget) {
  Correction to_one = Corrector(ClosedForm(Real(1)), axes, budget).run(g);
  if (!to_one.obstacle) {
    return to_one;
  }
  Correction to_that_cell = Corrector(to_one.obstacle->of_size, axes, budget).run(g);
  return to_that_cell.obstacle ? to_one : to_that_cell;
}

}  // namespace aggcheck
