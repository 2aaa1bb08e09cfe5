#include "engine/verdicts/solving/necessary.hpp"

#include <algorithm>

#include "engine/verdicts/deciding/derivation.hpp"
#include "formulas/numbers/size_symbols.hpp"

namespace aggcheck {
namespace {

constexpr std::size_t most_compared_worlds = 300;
constexpr std::size_t most_size_equations = 24;

/// Compares each world with the first one of its sizes.
class SmallWorlds {
 public:
  SmallWorlds(const Analysis& analysis, Budget& budget)
      : analysis_(analysis),
        axes_(analysis.product.axes),
        parents_(all_parents(axes_)),
        point_(axes_.size()),
        budget_(budget) {}

  Equations run(std::uint64_t more) && {
    const std::vector<Point>& witnesses = analysis_.violation.value().points;
    add(gap_between_witnesses(analysis_));
    const std::uint64_t size = individuals(axes_, witnesses[0]);
    for (std::uint64_t own = size; own <= size + more; ++own) {
      worlds_left_ = most_compared_worlds;
      distribute(0, own);
    }
    return std::move(equations_);
  }

 private:
  void add(const Real& gap) {
    if (gap != Real() && !has_size(gap) && std::ranges::count(equations_, gap) == 0) {
      equations_.push_back(gap);
    }
  }

  void distribute(AxisId axis, std::uint64_t left) {
    budget_.spend();
    if (axis == axes_.size()) {
      --worlds_left_;
      if (left == 0) {
        compare();
      }
      return;
    }
    const bool counts = axes_[axis].domain.has_value();
    const std::uint64_t most = std::min(parents_[axis].high, counts ? left : 1);
    for (std::uint64_t value = most + 1;
         value-- > 0 && worlds_left_ > 0 && equations_.size() < most_size_equations;) {
      point_[axis] = value;
      distribute(axis + 1, counts ? left - value : left);
    }
  }

  void compare() {
    const ProductForm& product = analysis_.product;
    const std::vector<std::uint64_t> sizes = sizes_at(product, point_);
    for (DomainId domain = 0; domain < sizes.size(); ++domain) {
      if (sizes[domain] < product.form.vocabulary.populations[domain].least) {
        return;
      }
    }
    if (product.given.at(point_) == 0) {
      return;
    }
    budget_.spend(100 + 20 * analysis_.g.at(point_).length());
    const Real weight = g_at(analysis_, point_);
    add(weight - first_with_sizes_.try_emplace(sizes, weight).first->second);
  }

  const Analysis& analysis_;
  const Axes& axes_;
  Box parents_;
  Point point_;
  Budget& budget_;
  std::size_t worlds_left_ = 0;
  std::map<std::vector<std::uint64_t>, Real> first_with_sizes_;
  Equations equations_;
};

Equations coefficients_of(const Polynomial& polynomial) {
  Equations all;
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    all.push_back(coefficient);
  }
  return all;
}

/// -1 or 1 if that is the sign of the polynomial at large counts for all parameters, and else 0.
int lasting_sign(const Polynomial& polynomial) {
  const Equations all = coefficients_of(polynomial);
  const int first = sign(all.front()).value_or(0);
  const auto agrees = [&](const Real& coefficient) { return sign(coefficient) == first; };
  return std::ranges::all_of(all, agrees) ? first : 0;
}

// The class of a term must sum to zero. So the term is zero, or it has the exponent of another term
// that can cancel it. Any term will do; the one with the fewest such partners gives fewest cases.
std::optional<std::vector<Equations>> ways_to_vanish(const ClosedForm& form, Budget& budget) {
  std::map<Polynomial, int> signs;
  std::map<int, std::size_t> with_sign;
  for (const auto& [exponent, coefficient] : form.terms()) {
    if (is_zero(coefficient) != Answer::yes) {
      ++with_sign[signs[exponent] = lasting_sign(coefficient)];
    }
  }
  if (signs.empty()) {
    return std::nullopt;
  }
  const auto& [exponent, side] = *std::ranges::max_element(
      signs, {}, [&](const auto& term) { return term.second == 0 ? 0 : with_sign[term.second]; });
  std::vector<Equations> ways;
  if (side == 0) {
    ways.push_back(coefficients_of(form.terms().at(exponent)));
  }
  for (const auto& [other, its_side] : signs) {
    budget.spend(10 * other.length());
    if (other != exponent && side * its_side <= 0) {
      ways.push_back(coefficients_of(other - exponent));
    }
  }
  return ways;
}

}  // namespace

Real gap_between_witnesses(const Analysis& analysis) {
  const std::vector<Point>& witnesses = analysis.violation.value().points;
  return g_at(analysis, witnesses.at(0)) - g_at(analysis, witnesses.at(1));
}

Equations equal_at_small_sizes(const Analysis& analysis, std::uint64_t more, Budget& budget) {
  return SmallWorlds(analysis, budget).run(more);
}

// Each point of a cell is compared with the point of the same sizes on an edge of that cell.
std::optional<std::vector<Equations>> equal_at_large_sizes(const Analysis& analysis,
                                                           Budget& budget) {
  const Axes& axes = analysis.product.axes;
  if (has_sizes(axes)) {
    return std::nullopt;
  }
  const PartialForm allowed = only_where(analysis.product.given, analysis.g, budget);
  std::optional<std::vector<Equations>> ways;
  const auto visit = [&](Box cell, Diagram::Label label) {
    if (ways || !allowed.value(label)) {
      return;
    }
    for (AxisId axis = 0; axis < axes.size(); ++axis) {
      if (!axes[axis].domain || cell[axis].bounded()) {
        cell[axis].high = cell[axis].low;
      }
    }
    const ClosedForm form = pin(allowed.value(label).value(), cell);
    budget.spend(100 + 16 * form.length());
    const ClosedForm gap = form - along_edge(form, cell, axes, budget).second;
    ways = ways_to_vanish(by_class(gap, budget), budget);
  };
  for_each_distinct_cell(allowed.diagram(), axes, all_parents(axes), visit, budget);
  return ways;
}

}  // namespace aggcheck
