// The cells of U are disjoint, so g is the sum of their sums. Where log U is linear in how each
// parent type is divided, each individual brings a factor that depends on its own type alone. The
// sum over the cell is then a product of multinomial sums, one for each parent type.
#include "engine/pipeline/product_form/summation.hpp"

#include <algorithm>
#include <set>

#include "engine/pipeline/product_form/multinomial.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {
namespace {

Real log_multiplicity(const Axis& axis) {
  return log(Real(Integer(axis.multiplicity)));
}

/// Sums over the ways to divide each parent type into its types, one cell at a time.
class TypeSummation {
 public:
  TypeSummation(const ProductForm& product, Budget& budget)
      : product_(product), axes_(product.axes), budget_(budget) {
    for (AxisId axis = 0; axis < axes_.size(); ++axis) {
      if (axes_[axis].parent != axis) {
        divided_.try_emplace(axes_[axis].parent, 1, axes_[axis].parent)
            .first->second.push_back(axis);
      }
    }
    for (AxisId axis = 0; axis < axes_.size(); ++axis) {
      if (axes_[axis].multiplicity > 1 && !divided_.contains(axes_[axis].parent)) {
        undivided_ = undivided_ + log_multiplicity(axes_[axis]) * Polynomial::variable(axis);
      }
    }
  }

  Piecewise<ClosedForm> run() && {
    if (divided_.empty()) {
      const auto weight = [&](const std::optional<Polynomial>& log_u) {
        return log_u ? exponential(*log_u + undivided_) : ClosedForm();
      };
      return map_values(product_.log_u, weight, budget_);
    }
    const auto visit = [&](const Box& cell, Diagram::Label label) {
      if (const std::optional<Polynomial>& log_u = product_.log_u.value(label)) {
        add_cell(cell, *log_u + undivided_);
      }
    };
    for_each_cell(product_.log_u.diagram(), Box(axes_.size()), visit, budget_);
    return sum_of(std::move(sums_), budget_);
  }

 private:
  /// The log-weight as a polynomial in the parent counts, plus a rate for each remaining type.
  struct Separated {
    Polynomial of_parents;
    std::map<AxisId, Real> rates;
    /// A term that fits neither.
    std::optional<Powers> obstacle;
  };

  // One varying count of each parent type is the parent's count less the others.
  Separated separate(const Box& cell, const Polynomial& log_u) {
    Substitution images;
    std::set<AxisId> remaining;
    for (const auto& [parent, types] : divided_) {
      const auto pivot =
          std::ranges::find_if(types, [&](AxisId type) { return !cell[type].single(); });
      if (pivot == types.end()) {
        continue;
      }
      Polynomial others;
      for (const AxisId type : types) {
        if (type != *pivot) {
          others = others + Polynomial::variable(type);
        }
      }
      images[*pivot] = Polynomial::variable(parent) - pin(others, cell);
      remaining.insert(pivot + 1, types.end());
    }
    Separated separated;
    Polynomial::Terms of_parents;
    const Polynomial rewritten = substitute(pin(log_u, cell), images, budget_);
    for (const auto& [powers, coefficient] : rewritten.terms()) {
      const auto is_remaining = [&](const auto& power) { return remaining.contains(power.first); };
      if (std::ranges::none_of(powers, is_remaining)) {
        of_parents.emplace(powers, coefficient);
      } else if (powers.size() == 1 && powers[0].second == 1) {
        separated.rates[powers[0].first] = coefficient;
      } else if (is_zero(coefficient) != Answer::yes) {
        separated.obstacle = powers;
      }
    }
    separated.of_parents = Polynomial(std::move(of_parents));
    return separated;
  }

  // A term that is not linear becomes so if enough of its counts take single values.
  void add_slices(const Box& cell, const Polynomial& log_u, const Powers& obstacle) {
    for (AxisId axis = 0; axis < axes_.size(); ++axis) {
      const auto is_sibling = [&](const auto& power) {
        return axes_[power.first].parent == axes_[axis].parent;
      };
      if (cell[axis].bounded() && !cell[axis].single() &&
          std::ranges::any_of(obstacle, is_sibling)) {
        Box slice = cell;
        for (std::uint64_t value = cell[axis].low; value <= cell[axis].high; ++value) {
          slice[axis] = {value, value};
          add_cell(slice, log_u);
        }
        return;
      }
    }
    const auto couples = [](const Factor& factor) {
      return factor.weight && factor.variables.size() > 1;
    };
    const auto blamed = std::ranges::find_if(product_.form.factors, couples);
    throw OutsideFragment(
        blamed == product_.form.factors.end() ? Span() : blamed->span,
        "a soft formula ties the added atoms of one individual to those of the others");
  }

  void add_cell(const Box& cell, const Polynomial& log_u) {
    budget_.spend(20 * cell.size());
    Separated separated = separate(cell, log_u);
    if (separated.obstacle) {
      add_slices(cell, log_u, *separated.obstacle);
      return;
    }
    const auto multiply = [&](const ClosedForm& left, const ClosedForm& right) {
      return product(left, right, budget_);
    };
    Box rest = cell;
    Piecewise<ClosedForm> total(exponential(separated.of_parents));
    for (const auto& [parent, types] : divided_) {
      std::vector<Option> options;
      for (const AxisId type : types) {
        options.push_back({separated.rates[type] + log_multiplicity(axes_[type]), cell[type]});
        rest[type] = {};
      }
      total = combine(total, multinomial_sum(options, parent, budget_), multiply, budget_);
    }
    const Piecewise<ClosedForm> indicator(inside(rest), {ClosedForm(), ClosedForm(Real(1))});
    sums_.push_back(combine(total, indicator, multiply, budget_));
  }

  const ProductForm& product_;
  const Axes& axes_;
  Budget& budget_;
  /// The types of each parent type that has several.
  std::map<AxisId, std::vector<AxisId>> divided_;
  /// What the summed properties of the other parent types add to the log-weight.
  Polynomial undivided_;
  std::vector<Piecewise<ClosedForm>> sums_;
};

}  // namespace

Piecewise<ClosedForm> sum_out(const ProductForm& product, Budget& budget) {
  Piecewise<ClosedForm> g = TypeSummation(product, budget).run();
  for (auto axis = static_cast<AxisId>(product.form.propositions.size()); axis-- > 0;) {
    if (product.axes[axis].role == Role::summed) {
      g = sum_of<ClosedForm>({g.restricted(axis, 0, budget), g.restricted(axis, 1, budget)},
                             budget);
    }
  }
  return g;
}

}  // namespace aggcheck
