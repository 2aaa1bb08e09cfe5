#include "engine/aggregators/repair/correction.hpp"

#include <algorithm>
#include <array>

namespace aggcheck {
namespace {

constexpr std::uint64_t steps_per_cell = 5000;

/// Cells, each with the form that g has there.
using CellForms = std::vector<std::pair<Box, ClosedForm>>;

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

  Correction run(const CellForms& cells) && {
    for (const auto& [cell, form] : cells) {
      correct(cell, form);
    }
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

/// Whether a world of one cell has the same sizes as a world of the other.
bool share_sizes(const Box& left, const Box& right, const Axes& axes) {
  std::map<AxisId, std::array<Interval, 2>> sizes;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].domain) {
      constexpr std::array<Interval, 2> nobody{Interval{0, 0}, Interval{0, 0}};
      std::array<Interval, 2>& size = sizes.try_emplace(axes[axis].group, nobody).first->second;
      size = {size[0] + left[axis], size[1] + right[axis]};
    }
  }
  return std::ranges::all_of(sizes, [](const auto& entry) {
    return entry.second[0].low <= entry.second[1].high &&
           entry.second[1].low <= entry.second[0].high;
  });
}

/// The finest groups of cells such that worlds of the same sizes are in the same group.
std::vector<CellForms> grouped_by_sizes(CellForms cells, const Axes& axes, Budget& budget) {
  std::vector<CellForms> groups;
  while (!cells.empty()) {
    CellForms& group = groups.emplace_back(CellForms{cells.front()});
    cells.erase(cells.begin());
    for (std::size_t next = 0; next < group.size(); ++next) {
      budget.spend(cells.size() * axes.size());
      const auto joining = std::stable_partition(cells.begin(), cells.end(), [&](const auto& cell) {
        return !share_sizes(cell.first, group[next].first, axes);
      });
      group.insert(group.end(), joining, cells.end());
      cells.erase(joining, cells.end());
    }
  }
  return groups;
}

/// If g cannot be made constant on some unbounded cell, its form there dictates the target.
Correction to_one_target(const CellForms& cells, const Axes& axes, Budget& budget) {
  Correction to_one = Corrector(ClosedForm(Real(1)), axes, budget).run(cells);
  if (!to_one.obstacle) {
    return to_one;
  }
  Correction to_that_cell = Corrector(to_one.obstacle->of_size, axes, budget).run(cells);
  return to_that_cell.obstacle ? to_one : to_that_cell;
}

}  // namespace

// g is compared only within one size, so cells that share no size can have different targets.
Correction correction_for(const Piecewise<ClosedForm>& g, const Axes& axes, Budget& budget) {
  CellForms cells;
  const auto visit = [&](const Box& cell, Diagram::Label label) {
    if (!g.value(label).terms().empty()) {
      budget.spend(cell.size());
      cells.emplace_back(cell, g.value(label));
    }
  };
  for_each_cell(g.diagram(), all_parents(axes), visit, budget);
  Correction whole = to_one_target(cells, axes, budget);
  if (!whole.obstacle) {
    return whole;
  }
  Correction all;
  for (const CellForms& group : grouped_by_sizes(std::move(cells), axes, budget)) {
    Correction own = to_one_target(group, axes, budget);
    if (own.obstacle) {
      return own;
    }
    all.cells.insert(all.cells.end(), own.cells.begin(), own.cells.end());
  }
  return all;
}

}  // namespace aggcheck
