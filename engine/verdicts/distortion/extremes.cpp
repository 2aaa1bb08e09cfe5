// Branch and bound. The regions always cover the points that may beat the best one found, so the
// greatest of their bounds holds wherever the search stops.
#include "engine/verdicts/distortion/extremes.hpp"

#include <algorithm>
#include <cmath>

#include "engine/pipeline/product_form/summation.hpp"

namespace aggcheck::distortion {
namespace {

constexpr std::size_t most_atoms_of_a_table = 9;

/// The search for the greatest value of log g, or of its negative.
class Climb {
 public:
  Climb(const Headcounts& headcounts, int sign, Budget& budget)
      : headcounts_(headcounts), sign_(sign), budget_(budget) {}

  /// Returns the value at one point of the region.
  Ball add(const CellForm& form, Box region) {
    Estimate estimate = form.estimate(region, headcounts_, sign_, budget_);
    if (!best_ || !best_->value.is_finite() ||
        (estimate.value.is_finite() && guess(estimate.value - best_->value) > 0)) {
      best_ = estimate;
    }
    if (!origin_ && estimate.value.is_finite()) {
      origin_ = estimate.value;
    }
    if (estimate.cut) {
      const double promise =
          estimate.bound ? guess(*estimate.bound - origin_.value_or(Ball())) : guess(std::nullopt);
      open_.emplace(promise, Open{&form, std::move(region), *estimate.cut, estimate.bound});
    } else {
      closed_ = max(closed_.value_or(estimate.value), estimate.value);
    }
    return std::move(estimate.value);
  }

  /// How much the most promising region may yet add.
  [[nodiscard]] double gap() const {
    if (open_.empty()) {
      return 0;
    }
    const Extended& bound = open_.begin()->second.bound;
    return std::max(0.0, guess(bound ? Extended(*bound - best().value) : std::nullopt));
  }

  void cut() {
    const Open open = std::move(open_.extract(open_.begin()).mapped());
    const Interval side = open.region[open.cut];
    const std::uint64_t middle = side.low + (side.high - side.low) / 2;
    for (const Interval half : {Interval{side.low, middle}, Interval{middle + 1, side.high}}) {
      Box box = open.region;
      box[open.cut] = half;
      if (std::optional<Box> region = region_of(std::move(box), headcounts_)) {
        add(*open.form, std::move(*region));
      }
    }
  }

  [[nodiscard]] bool has_point() const { return best_.has_value(); }
  [[nodiscard]] const Estimate& best() const { return best_.value(); }

  [[nodiscard]] Extended bound() const {
    Ball highest = closed_.value_or(best().value);
    for (const auto& [promise, open] : open_) {
      if (!open.bound) {
        return std::nullopt;
      }
      highest = max(highest, *open.bound);
    }
    return highest.is_finite() ? Extended(highest) : std::nullopt;
  }

 private:
  struct Open {
    const CellForm* form = nullptr;
    Box region;
    AxisId cut = 0;
    Extended bound;
  };

  const Headcounts& headcounts_;
  int sign_;
  Budget& budget_;
  std::optional<Estimate> best_;
  /// Regions are ranked by their distance from here, which a double resolves better than log g.
  std::optional<Ball> origin_;
  std::multimap<double, Open, std::greater<>> open_;
  /// The greatest value of the regions that have only one.
  std::optional<Ball> closed_;
};

Bounds bounds_between(Climb& up, Climb& down, std::uint64_t cuts) {
  const auto spread = [&] { return up.best().value + down.best().value; };
  for (; cuts > 0; --cuts) {
    const double negligible = 1e-11 * std::clamp(guess(spread()), 0.0, 1.0) + 1e-35;
    if (up.gap() + down.gap() <= negligible) {
      break;
    }
    (up.gap() > down.gap() ? up : down).cut();
  }
  Bounds bounds = added({.upper = up.bound()}, {.upper = down.bound()});
  if (spread().sign() == 1) {
    bounds.lower = spread();
  }
  return bounds;
}

/// Two cells have no majority. The rows of a table add up to one, so that stands in for it.
double usual_value(std::vector<double> values) {
  std::ranges::sort(values);
  return values.size() < 3 ? 0 : values[values.size() / 2];
}

}  // namespace

SummedForm::SummedForm(const Problem& problem, Budget& budget)
    : product_(product_form(problem, budget)) {
  const Axes& axes = product_.axes;
  const auto g = only_where(product_.given, sum_out(product_, budget), budget);
  const Headcounts headcounts = headcounts_at(Point(problem.vocabulary.populations.size()));
  const auto add = [&](const Box& box, Diagram::Label label) {
    if (const std::optional<ClosedForm>& form = g.value(label)) {
      Cell& cell = cells_.emplace_back(Cell{.box = box, .label = label});
      if (!form->terms().empty()) {
        cell.form.emplace(*form, box, headcounts, budget);
      }
    }
  };
  const auto varied = static_cast<std::size_t>(std::ranges::count(axes, Role::varied, &Axis::role));
  has_all_cells_ = headcounts.empty() && varied <= most_atoms_of_a_table;
  if (has_all_cells_) {
    for_each_cell(g.diagram(), all_parents(axes), add, budget);
  } else {
    for_each_distinct_cell(g.diagram(), axes, all_parents(axes), add, budget);
  }
}

Headcounts SummedForm::headcounts_at(const Point& sizes) const {
  Headcounts headcounts;
  for (const DomainId domain : product_.form.populations) {
    const std::uint64_t named = product_.form.vocabulary.populations[domain].named.size();
    Headcount& headcount = headcounts.emplace_back();
    headcount.total = std::max(sizes[domain], named) - named;
    for (AxisId axis = 0; axis < product_.axes.size(); ++axis) {
      if (product_.axes[axis].domain == domain) {
        headcount.axes.push_back(axis);
      }
    }
  }
  return headcounts;
}

Extremes SummedForm::extremes(const Point& sizes, std::uint64_t cuts, Budget& budget) const {
  const Headcounts headcounts = headcounts_at(sizes);
  Climb up(headcounts, 1, budget);
  Climb down(headcounts, -1, budget);
  std::optional<Point> impossible;
  std::vector<double> values;
  std::optional<Diagram::Label> last;
  bool has_one_value = true;
  for (const Cell& cell : cells_) {
    budget.spend(cell.box.size());
    const std::optional<Box> region = region_of(cell.box, headcounts);
    if (region && cell.form) {
      values.push_back(guess(up.add(*cell.form, *region)));
      down.add(*cell.form, *region);
      has_one_value = has_one_value && cell.form->is_constant() &&
                      (!last || (*last == cell.label && has_all_cells_));
      last = cell.label;
    } else if (region && !impossible) {
      const CellForm one(ClosedForm(Real(1)), cell.box, headcounts, budget);
      impossible = one.estimate(*region, headcounts, 1, budget).point;
    }
  }
  if (impossible) {
    return {exactly(std::nullopt),
            Poles{up.has_point() ? up.best().point : *impossible, *impossible}};
  }
  if (!up.has_point()) {
    return {.bounds = exactly(Ball())};
  }
  const Bounds bounds = has_one_value ? exactly(Ball()) : bounds_between(up, down, cuts);
  const double usual = usual_value(std::move(values));
  const bool lowest_is_odd =
      std::abs(guess(down.best().value) + usual) > std::abs(guess(up.best().value) - usual);
  return {bounds, Poles{up.best().point, down.best().point, lowest_is_odd}};
}

std::optional<std::vector<Entry>> SummedForm::table(Budget& budget) const {
  if (!has_all_cells_) {
    return std::nullopt;
  }
  std::vector<Entry> entries;
  for (const Cell& cell : cells_) {
    Entry& entry = entries.emplace_back(Entry{.cell = cell.box});
    if (cell.form) {
      entry.log_g = cell.form->estimate(cell.box, {}, 1, budget).value;
    }
  }
  return entries;
}

}  // namespace aggcheck::distortion
