// Two types count as one if moving an individual from one to the other never changes the
// probability, and a type does not count if adding an individual never does.
#include "engine/verdicts/describing/reduction.hpp"

#include <algorithm>

#include "engine/verdicts/evaluation/factors.hpp"
#include "engine/verdicts/evaluation/worlds.hpp"

namespace aggcheck::describing {
namespace {

void hold(Reduction& reduction, AxisId axis, std::uint64_t value, Budget& budget) {
  reduction.chances = held_at(reduction.chances, axis, value, budget);
  reduction.possible = restrict(reduction.possible, axis, value, budget);
}

void merge_types(Reduction& reduction, const Axes& axes, Budget& budget) {
  for (const AxisId type : parent_types(axes)) {
    const Chances with_this = with_one_more(reduction.chances, type, budget);
    const Condition points = with_one_more(reduction.possible, type);
    const auto is_alike = [&](const auto& count) {
      return axes[count.first].domain == axes[type].domain &&
             agree(with_this, with_one_more(reduction.chances, count.first, budget), points,
                   axes.size(), budget);
    };
    const auto alike = std::ranges::find_if(reduction.counts, is_alike);
    if (alike == reduction.counts.end()) {
      reduction.counts[type] = {type};
    } else {
      alike->second.insert(type);
      hold(reduction, type, 0, budget);
    }
  }
}

// Such a count is held at 1, since a world may have no individual of any other type.
void drop_idle_counts(Reduction& reduction, const Axes& axes, Budget& budget) {
  for (const AxisId type : parent_types(axes)) {
    if (reduction.counts.contains(type) &&
        agree(reduction.chances, with_one_more(reduction.chances, type, budget), reduction.possible,
              axes.size(), budget)) {
      reduction.counts.erase(type);
      hold(reduction, type, 1, budget);
    }
  }
}

void drop_idle_propositions(Reduction& reduction, const Axes& axes, AxisId child, Budget& budget) {
  for (AxisId axis = 0; axis < axes.size() && !axes[axis].domain; ++axis) {
    if (axis == child || axes[axis].role == Role::summed) {
      continue;
    }
    const Chances without = reduction.chances.restricted(axis, 0, budget);
    if (agree(without, reduction.chances.restricted(axis, 1, budget), reduction.possible,
              axes.size(), budget)) {
      reduction.chances = without;
    } else {
      reduction.propositions.push_back(axis);
    }
  }
}

/// No term is ever negative, and one that is positive at the box's corner stays so further out.
bool plainly_positive(const ClosedForm& form, const Box& box) {
  const Box least = box_at(corner(box));
  bool somewhere = false;
  for (const auto& [exponent, coefficient] : form.terms()) {
    const auto is_positive = [](const auto& term) { return sign(term.second) == 1; };
    if (!std::ranges::all_of(coefficient.terms(), is_positive)) {
      return false;
    }
    somewhere = somewhere || !pin(coefficient, least).terms().empty();
  }
  return somewhere;
}

/// Gives the cells at the edges the formula of a cell further out, where that holds there too.
void extend_formulas(std::vector<Row>& rows, const Reduction& reduction, Budget& budget) {
  std::vector<Chance> formulas;
  for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
    const auto fits = [&](const Chance& formula) {
      return agree_on(formula, row->chance, row->cell, budget) &&
             (formula == row->chance || plainly_positive(total_of(formula, budget), row->cell));
    };
    const auto formula = std::ranges::find_if(formulas, fits);
    const auto is_mentioned = [&](const auto& count) { return row->chance.mentions(count.first); };
    if (formula != formulas.end()) {
      row->chance = *formula;
    } else if (std::ranges::any_of(reduction.counts, is_mentioned)) {
      row->chance =
          reduced({pin(row->chance.off, row->cell), pin(row->chance.on, row->cell)}, budget);
      formulas.push_back(row->chance);
    }
  }
}

std::vector<Row> joined_along(const std::vector<Row>& rows, AxisId axis, Budget& budget) {
  std::vector<Row> result;
  std::map<std::pair<Box, Chance>, std::size_t> latest;
  for (const Row& row : rows) {
    budget.spend(20 + row.cell.size());
    Box rest = row.cell;
    rest[axis] = {};
    const auto [entry, is_new] = latest.try_emplace({std::move(rest), row.chance});
    Interval* side = is_new ? nullptr : &result[entry->second].cell[axis];
    if (side != nullptr && side->bounded() && side->high + 1 == row.cell[axis].low) {
      side->high = row.cell[axis].high;
    } else {
      entry->second = result.size();
      result.push_back(row);
    }
  }
  return result;
}

}  // namespace

Reduction reduction_of(const ProductForm& product, AxisId child, Budget& budget) {
  const Piecewise<ClosedForm> u = factor_by_child(product, child, budget);
  const auto chance_of = [&](const ClosedForm& off, const ClosedForm& on) {
    return reduced({off, on}, budget);
  };
  Reduction reduction{.chances = combine(u.restricted(child, 0, budget),
                                         u.restricted(child, 1, budget), chance_of, budget),
                      .possible = product.given,
                      .axes = product.axes.size()};
  for (AxisId axis = 0; axis < product.axes.size(); ++axis) {
    if (product.axes[axis].parent != axis) {
      reduction.possible = restrict(reduction.possible, axis, 0, budget);
    }
  }
  merge_types(reduction, product.axes, budget);
  drop_idle_counts(reduction, product.axes, budget);
  drop_idle_propositions(reduction, product.axes, child, budget);
  const auto is_defined = [](const Chance& chance) { return chance.defined(); };
  const Condition defined =
      both(reduction.possible, where(reduction.chances, is_defined, budget), budget);
  reduction.partial = agreement(defined, reduction.possible, budget) != always();
  reduction.possible = defined;
  return reduction;
}

std::vector<Row> rows_of(const Reduction& reduction, Budget& budget) {
  std::vector<Row> rows;
  const auto add = [&](const Box& cell, Diagram::Label label) {
    budget.spend(20 + cell.size());
    if (reduction.possible == always() ||
        both(inside(cell), reduction.possible, budget) != never()) {
      rows.push_back({cell, reduction.chances.value(label)});
    }
  };
  for_each_cell(reduction.chances.diagram(), Box(reduction.axes), add, budget);
  extend_formulas(rows, reduction, budget);
  const auto is_like_first = [&](const Row& row) { return row.chance == rows[0].chance; };
  if (!rows.empty() && std::ranges::all_of(rows, is_like_first)) {
    return {{Box(reduction.axes), rows[0].chance}};
  }
  for (auto count = reduction.counts.rbegin(); count != reduction.counts.rend(); ++count) {
    rows = joined_along(rows, count->first, budget);
  }
  for (const AxisId proposition : reduction.propositions) {
    rows = joined_along(rows, proposition, budget);
  }
  return rows;
}

}  // namespace aggcheck::describing
