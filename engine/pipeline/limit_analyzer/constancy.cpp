#include "engine/pipeline/limit_analyzer/constancy.hpp"

#include "engine/pipeline/limit_analyzer/size_ties.hpp"
#include "formulas/invariant.hpp"

#include <algorithm>

namespace aggcheck {
namespace {

constexpr std::uint64_t steps_per_cell = 100;
constexpr std::size_t many_axes = 12;
/// After a comparison that no test settles, how many more cells may show a plain difference.
constexpr int cells_after_doubt = 300;

bool is_size(const Axis& axis) {
  return axis.domain || axis.role == Role::held;
}

/// All the sizes that the points of a box have, on the first axis of each group.
Box sizes_in(const Box& box, const Axes& axes) {
  Box sizes(box.size());
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    const AxisId group = axes[axis].group;
    if (is_size(axes[axis])) {
      sizes[group] = axis == group ? box[axis] : sizes[group] + box[axis];
    }
  }
  return sizes;
}

/// A point of the box with the same sizes as `other`, if there is one.
std::optional<Point> point_like(const Point& other, const Box& box, const Axes& axes) {
  Point missing = corner(sizes_in(box_at(other), axes));
  const Box sizes = sizes_in(box, axes);
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (missing[axis] < sizes[axis].low || missing[axis] > sizes[axis].high) {
      return std::nullopt;
    }
    missing[axis] -= sizes[axis].low;
  }
  Point point = corner(box);
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    const std::uint64_t added = std::min(missing[axes[axis].group], box[axis].high - box[axis].low);
    point[axis] += added;
    missing[axes[axis].group] -= added;
  }
  return point;
}

class Comparison {
 public:
  Comparison(const Axes& axes, Budget& budget) : axes_(axes), budget_(budget) {}

  void add(Box box, const ClosedForm& form) {
    budget_.spend(steps_per_cell + 2 * box.size());
    const std::uint64_t size = individuals(axes_, corner(box));
    waiting_.emplace(size, std::pair(std::move(box), &form));
  }

  Constancy run(std::uint64_t below) && {
    int patience = cells_after_doubt;
    while (!waiting_.empty() && waiting_.begin()->first < below && result_.witnesses.empty() &&
           patience > 0) {
      if (corners_differ(waiting_.begin()->first)) {
        break;
      }
      const auto entry = waiting_.extract(waiting_.begin());
      examine(entry.mapped().first, *entry.mapped().second);
      patience -= result_.unsettled ? 1 : 0;
    }
    if (!result_.witnesses.empty()) {
      result_.answer = Answer::no;
    } else if (result_.unsettled) {
      result_.answer = Answer::undecided;
    }
    return std::move(result_);
  }

 private:
  struct Agreement {
    Answer answer = Answer::yes;
    /// Some of the sizes have no value yet.
    bool extends = false;
    /// A group on whose size the comparison failed over a bounded interval.
    std::optional<AxisId> short_group;
  };

  /// With many types an identity is dear, and most side effects show at the corners of two cells.
  /// Each size is looked at once, when all smaller ones are settled.
  bool corners_differ(std::uint64_t size) {
    if (axes_.size() < many_axes || size < next_corners_) {
      return false;
    }
    next_corners_ = size + 1;
    std::map<Box, std::pair<Point, Real>> first_with_sizes;
    for (auto [entry, end] = waiting_.equal_range(size); entry != end; ++entry) {
      const Point point = corner(entry->second.first);
      budget_.spend(steps_per_cell + 4 * entry->second.second->length());
      const Real value = with_sizes_at(evaluate(*entry->second.second, point), axes_, point);
      const auto& [first, first_value] =
          first_with_sizes.try_emplace(sizes_in(box_at(point), axes_), point, value).first->second;
      if (is_zero(value - first_value) == Answer::no) {
        result_.witnesses = {first, point};
        return true;
      }
    }
    return false;
  }

  Agreement compare_with_accepted(const ClosedForm& of_size, const Box& sizes) {
    Agreement agreement;
    const auto visit = [&](const Box& piece, Diagram::Label label) {
      const std::optional<ClosedForm>& accepted = result_.of_size.value(label);
      agreement.extends = agreement.extends || !accepted;
      if (!accepted || agreement.answer != Answer::yes) {
        return;
      }
      const ClosedForm difference = pin(of_size - *accepted, piece);
      Box groups = piece;
      for (AxisId axis = 0; axis < axes_.size(); ++axis) {
        groups[axis] = axes_[axis].group == axis ? piece[axis] : Interval{0, 0};
      }
      agreement.answer = vanishes(tied(difference, groups, axes_, budget_), budget_);
      for (AxisId axis = 0; axis < axes_.size() && agreement.answer != Answer::yes; ++axis) {
        if (piece[axis].bounded() && (difference.mentions(axis) || axes_[axis].size)) {
          agreement.short_group = axis;
        }
      }
    };
    for_each_cell(result_.of_size.diagram(), sizes, visit, budget_);
    return agreement;
  }

  void extend(const ClosedForm& of_size, const Box& sizes) {
    const auto fill = [&](Diagram::Label label, Diagram::Label is_inside) {
      const std::optional<ClosedForm>& accepted = result_.of_size.value(label);
      return !accepted && is_inside == 1 ? std::optional(of_size) : accepted;
    };
    result_.of_size = tabulate(result_.of_size.diagram(), inside(sizes), fill, budget_);
  }

  /// A side that must be cut for the comparison to end, or else one that the form depends on.
  [[nodiscard]] std::optional<AxisId> side_to_cut(const Box& box, const ClosedForm& form,
                                                  std::optional<AxisId> short_group) const {
    std::optional<std::tuple<bool, bool, bool, AxisId>> best;
    for (AxisId axis = 0; axis < axes_.size(); ++axis) {
      if (axes_[axis].domain && !box[axis].single()) {
        const std::tuple rank(axes_[axis].group != short_group, !form.mentions(axis),
                              !box[axis].bounded(), axis);
        best = best ? std::min(*best, rank) : rank;
      }
    }
    return best ? std::optional(std::get<AxisId>(*best)) : std::nullopt;
  }

  void examine(const Box& box, const ClosedForm& whole_form) {
    budget_.spend(16 * whole_form.length());
    const ClosedForm form = pin(whole_form, box);
    const auto [of_size, in_cell] = along_edge(form, box, axes_, budget_);
    const Box sizes = sizes_in(box, axes_);
    Agreement agreement{.answer = vanishes(tied(form - in_cell, box, axes_, budget_), budget_)};
    if (agreement.answer == Answer::yes) {
      agreement = compare_with_accepted(of_size, sizes);
    }
    if (agreement.answer == Answer::yes) {
      if (agreement.extends) {
        extend(of_size, sizes);
      }
      result_.accepted.push_back({.box = box, .form = form, .of_size = of_size});
    } else if (const auto side = side_to_cut(box, form, agreement.short_group)) {
      cut(box, *side, whole_form);
    } else if (const auto held = undetermined_proposition(box)) {
      cut(box, *held, whole_form);
    } else if (agreement.answer == Answer::no) {
      result_.witnesses = {accepted_like(corner(box), result_, axes_).value(), corner(box)};
    } else if (!result_.unsettled) {
      result_.unsettled = individuals(axes_, corner(box));
    }
  }

  [[nodiscard]] std::optional<AxisId> undetermined_proposition(const Box& box) const {
    for (AxisId axis = 0; axis < axes_.size(); ++axis) {
      if (axes_[axis].role == Role::held && box[axis] == Interval()) {
        return axis;
      }
    }
    return std::nullopt;
  }

  void cut(Box box, AxisId axis, const ClosedForm& form) {
    invariant(box[axis].low < box[axis].high, "a cut leaves two cells, neither of them empty");
    Box first = box;
    first[axis].high = first[axis].low;
    ++box[axis].low;
    add(std::move(first), form);
    add(std::move(box), form);
  }

  const Axes& axes_;
  Budget& budget_;
  /// By the number of individuals at the corner, then in order of arrival.
  std::multimap<std::uint64_t, std::pair<Box, const ClosedForm*>> waiting_;
  std::uint64_t next_corners_ = 0;
  Constancy result_;
};

}  // namespace

std::pair<ClosedForm, ClosedForm> along_edge(const ClosedForm& form, const Box& box,
                                             const Axes& axes, Budget& budget) {
  std::map<AxisId, AxisId> edges;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].domain && !box[axis].single()) {
      AxisId& edge = edges.try_emplace(axes[axis].group, axis).first->second;
      edge = box[axis].high > box[edge].high ? axis : edge;
    }
  }
  Box line = box_at(corner(box));
  for (const auto& [group, edge] : edges) {
    line[edge] = box[edge];
  }
  const ClosedForm on_edge = pin(form, line);
  Substitution to_size;
  Substitution to_cell;
  for (const auto& [group, edge] : edges) {
    if (!on_edge.mentions(edge)) {
      continue;
    }
    Polynomial::Terms counts;
    for (AxisId axis = group; axis < axes.size() && axes[axis].group == group; ++axis) {
      counts.emplace(Powers{{axis, 1}}, axis == edge ? 0 : 1);
    }
    const Polynomial others(std::move(counts));
    to_size[edge] = Polynomial::variable(group) - pin(others, line);
    to_cell[edge] = Polynomial::variable(edge) + pin(others, box) - pin(others, line);
  }
  return {substitute(on_edge, to_size, budget), substitute(on_edge, to_cell, budget)};
}

std::optional<Point> accepted_like(const Point& point, const Constancy& constancy,
                                   const Axes& axes) {
  for (const AcceptedCell& cell : constancy.accepted) {
    if (std::optional<Point> other = point_like(point, cell.box, axes)) {
      return other;
    }
  }
  return std::nullopt;
}

Constancy constancy(const PartialForm& function, const Axes& axes, Budget& budget,
                    std::uint64_t below) {
  Comparison comparison(axes, budget);
  const auto add = [&](const Box& cell, Diagram::Label label) {
    if (const std::optional<ClosedForm>& form = function.value(label)) {
      comparison.add(cell, *form);
    }
  };
  for_each_distinct_cell(function.diagram(), axes, all_parents(axes), add, budget);
  return std::move(comparison).run(below);
}

}  // namespace aggcheck
