#include "proofs/kernel/cells.hpp"

#include <set>

namespace aggcheck::proofs {
namespace {

Polynomial number(std::uint64_t value) {
  return linear({}, Real(Integer(value)));
}

class Walk {
 public:
  Walk(Space& space, Cell whole, const std::function<bool(const Cell&, const Form&)>& settle)
      : space_(space), cell_(std::move(whole)), settle_(settle) {}

  /// After a failure, the cell is the one that was declined.
  [[nodiscard]] const Cell& cell() const { return cell_; }

  bool visit(Function vertex) {
    space_.budget.spend();
    if (vertex.form() != nullptr) {
      return vertex.is_zero() || offer(*vertex.form());
    }
    const AxisId axis = vertex.axis();
    const Side whole = cell_[axis];
    const Function::Branches& branches = vertex.branches();
    for (std::size_t next = 0; next < branches.size(); ++next) {
      const auto& [start, target] = branches[next];
      const std::uint64_t end =
          next + 1 < branches.size() ? branches[next + 1].first - 1 : unbounded;
      cell_[axis] = {std::max(whole.low, start), std::min(whole.high, end)};
      const bool skipped = cell_[axis].low > cell_[axis].high ||
                           (!space_.axes[axis].domain && !seen_.insert(target).second);
      if (!skipped && !visit(target)) {
        return false;
      }
    }
    cell_[axis] = whole;
    return true;
  }

 private:
  /// The shortest bounded side among those that the form mentions, or else among all.
  [[nodiscard]] std::optional<AxisId> side_to_slice(const Form& form) const {
    std::set<std::tuple<bool, std::uint64_t, AxisId>> sides;
    for (AxisId axis = 0; axis < cell_.size(); ++axis) {
      const auto [low, high] = cell_[axis];
      if (space_.axes[axis].domain && low < high && high != unbounded) {
        sides.emplace(!mentions(form, axis), high - low, axis);
      }
    }
    return sides.empty() ? std::nullopt : std::optional(std::get<AxisId>(*sides.begin()));
  }

  bool offer(const Form& general) {
    space_.budget.spend(cell_.size());
    const auto pinned = [&](AxisId axis) {
      return cell_[axis].low == cell_[axis].high ? number(cell_[axis].low) : linear({axis});
    };
    const Form form = substitute(general, pinned, space_.budget);
    if (settle_(cell_, form)) {
      return true;
    }
    const std::optional<AxisId> axis = side_to_slice(form);
    if (!axis) {
      return false;
    }
    const Side whole = cell_[*axis];
    for (std::uint64_t value = whole.low; value <= whole.high; ++value) {
      cell_[*axis] = {value, value};
      if (!offer(form)) {
        return false;
      }
    }
    cell_[*axis] = whole;
    return true;
  }

  Space& space_;
  Cell cell_;
  const std::function<bool(const Cell&, const Form&)>& settle_;
  /// Propositions come first, so the counts are still whole when one of these is reached again.
  std::set<Function> seen_;
};

}  // namespace

Side operator+(Side left, Side right) {
  const bool bounded = left.high != unbounded && right.high != unbounded;
  return {left.low + right.low, bounded ? left.high + right.high : unbounded};
}

Function within(Space& space, AxisId axis, Side side) {
  const Function beyond =
      side.high == unbounded ? space.zero() : space.at_least({axis}, side.high + 1);
  return space.at_least({axis}, side.low) - beyond;
}

Point corner(const Cell& cell) {
  Point point;
  for (const Side& side : cell) {
    point.push_back(side.low);
  }
  return point;
}

Real value_at(Function function, const Point& point) {
  const auto value = [&](AxisId axis) { return number(point[axis]); };
  const Form number = substitute(function.form_at(point), value, function.space().budget);
  return with_sizes_at(constant_term(polynomial_of(number)), function.space().axes, point);
}

std::optional<Cell> unsettled_cell(Function function, Cell whole,
                                   const std::function<bool(const Cell&, const Form&)>& settle) {
  Walk walk(function.space(), std::move(whole), settle);
  return walk.visit(function) ? std::nullopt : std::optional(walk.cell());
}

std::optional<Cell> nonzero_cell(Function function) {
  Space& space = function.space();
  return unsettled_cell(function, Cell(space.axes.size()), [&](const Cell&, const Form& form) {
    return vanishes(form, space.budget);
  });
}

Form over_totals(const Form& form, const Cell& cell, Space& space, AxisId Axis::*head) {
  const Axes& axes = space.axes;
  const auto count = static_cast<AxisId>(axes.size());
  const auto varies = [&](AxisId axis) { return cell[axis].low != cell[axis].high; };
  const auto renumbered = [&](AxisId axis) {
    return varies(axis) ? linear({count + axis}) : number(cell[axis].low);
  };
  const auto image = [&](AxisId axis) {
    const AxisId first = axes[axis].*head;
    AxisId determined = first;
    while (determined < axis && !varies(determined)) {
      ++determined;
    }
    if (axis != determined) {
      return renumbered(axis);
    }
    Polynomial rest = linear({first});
    for (AxisId other = first; other < count && axes[other].*head == first; ++other) {
      add_to(rest, renumbered(other), other == axis ? 0 : -1);
    }
    return rest;
  };
  return substitute(form, image, space.budget);
}

}  // namespace aggcheck::proofs
