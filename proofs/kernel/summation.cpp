// The m individuals of a parent type are divided among its types, and each one that goes to type i
// brings a factor r_i. If type i may get any number, the binomial theorem sums over them all. If it
// must get exactly k, there are C(m, k) ways to pick those. A bounded side is a sum of the second
// kind, and an unbounded one is the first kind less the numbers below its start.
#include "proofs/kernel/summation.hpp"

#include "formulas/numbers/zero_test.hpp"
#include "proofs/format/rejection.hpp"
#include "proofs/kernel/wording.hpp"

namespace aggcheck::proofs {
namespace {

/// A weight c for each pair of d and s, which stands for c * C(m, d) * s^(m - d): d individuals
/// have been picked, and each of the others brings the factor s.
using Coefficients = std::map<std::pair<std::uint64_t, Real>, Real>;

Coefficients with_type(const Coefficients& coefficients, const Real& log_rate, Side side,
                       Budget& budget) {
  const bool bounded = side.high != unbounded;
  Coefficients result;
  for (const auto& [key, weight] : coefficients) {
    const auto& [picked, rest] = key;
    if (!bounded) {
      Real& total = result[{picked, rest + exp(log_rate)}];
      total = total + weight;
    }
    for (std::uint64_t k = bounded ? side.low : 0; k < (bounded ? side.high + 1 : side.low); ++k) {
      budget.spend(40 + picked + k + picked * k / 64);
      const Integer orders = cln::binomial(static_cast<uintL>(picked + k), static_cast<uintL>(k));
      const Real more = Real(orders) * exp(Real(Integer(k)) * log_rate) * weight;
      Real& total = result[{picked + k, rest}];
      total = bounded ? total + more : total - more;
    }
  }
  return result;
}

/// The sum that the coefficients stand for, where m is the value of the axis.
Function total_of(const Coefficients& coefficients, AxisId axis, Space& space) {
  Form general;
  std::vector<Function> terms;
  for (const auto& [key, weight] : coefficients) {
    const auto& [picked, rest] = key;
    if (rest == Real()) {
      terms.push_back(within(space, axis, {picked, picked}) * space.of(linear({}, weight)));
    } else {
      Polynomial exponent;
      add_to(exponent, linear({axis}, -Real(Integer(picked))), log(simplify(rest)));
      add_to(general, term(binomial(axis, picked, space.budget), exponent), weight);
    }
  }
  return space.sum(std::move(terms)) + space.of(std::move(general));
}

/// The sum of U over one cell, as a function of the parent counts. Nothing unless log U is linear
/// in how the parent types are divided.
std::optional<Function> sum_over(const Cell& cell, const Form& u, Space& space) {
  const auto count = static_cast<AxisId>(space.axes.size());
  const Form divided = over_totals(u, cell, space, &Axis::parent);
  const auto& [log_u, scale] = *divided.begin();
  Polynomial of_parents;
  std::map<AxisId, Real> log_rates;
  for (const auto& [degrees, coefficient] : log_u) {
    if (degrees.back().first < count) {
      of_parents.emplace(degrees, coefficient);
    } else if (degrees.size() == 1 && degrees[0].second == 1) {
      log_rates[degrees[0].first - count] = coefficient;
    } else if (is_zero(coefficient) != Answer::yes) {
      return std::nullopt;
    }
  }
  std::map<AxisId, std::vector<AxisId>> types_of;
  for (AxisId axis = 0; axis < count; ++axis) {
    if (space.axes[axis].domain) {
      types_of[space.axes[axis].parent].push_back(axis);
    }
  }
  std::vector<Function> factors{space.of(term(scale, of_parents))};
  for (const auto& [parent, types] : types_of) {
    Side total{0, 0};
    Coefficients coefficients{{{0, Real()}, 1}};
    for (const AxisId type : types) {
      total = total + cell[type];
      coefficients = types.size() > 1
                         ? with_type(coefficients, log_rates[type], cell[type], space.budget)
                         : coefficients;
    }
    // Outside `total` the terms cancel in value only, so the form is emptied there.
    const Function sum = types.size() > 1 ? total_of(coefficients, parent, space) : space.one();
    factors.push_back(within(space, parent, total) * sum);
  }
  return space.product(std::move(factors));
}

/// The sum over all the cells of a U that is cut on no proposition.
Function sum_over_types(Function u) {
  Space& space = u.space();
  std::vector<Function> sums;
  const auto add = [&](const Cell& cell, const Form& form) {
    const std::optional<Function> sum = sum_over(cell, form, space);
    sums.push_back(sum.value_or(space.zero()));
    return sum.has_value();
  };
  if (const std::optional<Cell> cell = unsettled_cell(u, Cell(space.axes.size()), add)) {
    throw Rejection("a log U that is linear in the summed counts",
                    "U = " + to_string(u.form_at(corner(*cell))) + " on " + to_string(*cell));
  }
  return space.sum(std::move(sums));
}

}  // namespace

Cell parent_counts(const Axes& axes) {
  Cell cell(axes.size());
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].parent != axis || axes[axis].role == Role::summed) {
      cell[axis].high = 0;
    }
  }
  return cell;
}

Function summed_out(const Weighing& weighing) {
  return summed_out(weighing.log_u, weighing.possible);
}

Function summed_out(Function log_u, Function possible) {
  Space& space = possible.space();
  const Axes& axes = space.axes;
  Polynomial log_multiplicity;
  bool divided = false;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    add_to(log_multiplicity, linear({axis}), log(Real(Integer(axes[axis].multiplicity))));
    divided = divided || axes[axis].parent != axis;
  }
  Function g = possible * exponential(possible * (log_u + space.of(log_multiplicity)));
  if (divided) {
    g = rewrite(g, [&](Function vertex, const ImageOf&) {
      const bool on_proposition = vertex.form() == nullptr && !axes[vertex.axis()].domain;
      return on_proposition ? std::nullopt : std::optional(sum_over_types(vertex));
    });
  }
  for (auto axis = static_cast<AxisId>(axes.size()); axis-- > 0;) {
    if (axes[axis].role == Role::summed) {
      g = restrict(g, axis, 0) + restrict(g, axis, 1);
    }
  }
  return g;
}

}  // namespace aggcheck::proofs
