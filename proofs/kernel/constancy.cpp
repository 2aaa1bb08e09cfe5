// Each cell is shown to be a function of the sizes, and these functions are then shown to agree
// wherever two of them speak of the same sizes. The first axis of a group stands for its size.
#include "proofs/kernel/constancy.hpp"

#include <fmt/format.h>

#include <set>

#include "proofs/format/rejection.hpp"
#include "proofs/kernel/tied_sizes.hpp"
#include "proofs/kernel/wording.hpp"

namespace aggcheck::proofs {
namespace {

/// The function of the sizes that extends both.
Function joined(Function left, Function right, const std::string& name) {
  const Function in_left = support(left);
  Space& space = left.space();
  const auto agree = [&](const Cell& sizes, const Form& difference) {
    return vanishes(with_tied_sizes(difference, sizes, space), space.budget);
  };
  const Function gap = in_left * support(right) * (left - right);
  if (const std::optional<Cell> cell = unsettled_cell(gap, Cell(space.axes.size()), agree)) {
    throw Rejection(fmt::format("one value of {} for the sizes {}", name, to_string(*cell)),
                    fmt::format("{} and {}", to_string(left.form_at(corner(*cell))),
                                to_string(right.form_at(corner(*cell)))));
  }
  return left + !in_left * right;
}

/// The form as a function of the sizes that the cell has, if it is proved to be one.
std::optional<Function> of_sizes(const Cell& cell, const Form& form, Space& space) {
  const auto count = static_cast<AxisId>(space.axes.size());
  const auto at_corner = [&](AxisId axis) {
    return axis < count ? linear({axis}) : linear({}, Real(Integer(cell[axis - count].low)));
  };
  Form difference = over_totals(form, cell, space, &Axis::group);
  const Form on_edge = substitute(difference, at_corner, space.budget);
  add_to(difference, on_edge, -1);
  std::map<AxisId, Side> sizes;
  for (AxisId axis = 0; axis < count; ++axis) {
    if (space.axes[axis].domain) {
      Side& size = sizes.try_emplace(space.axes[axis].group, Side{0, 0}).first->second;
      size = size + cell[axis];
    }
  }
  Cell totals(count);
  for (const auto& [group, size] : sizes) {
    totals[group] = size;
  }
  if (!vanishes(with_tied_sizes(difference, totals, space), space.budget)) {
    return std::nullopt;
  }
  std::vector<Function> factors{space.of(on_edge)};
  for (const auto& [group, size] : sizes) {
    factors.push_back(within(space, group, size));
  }
  return space.product(std::move(factors));
}

/// The same for a whole function that is cut on no proposition.
Function of_sizes(Function function, const Cell& whole, const std::string& name) {
  std::set<Function> found{function.space().zero()};
  const auto settle = [&](const Cell& cell, const Form& form) {
    const std::optional<Function> piece = of_sizes(cell, form, function.space());
    found.insert(piece.value_or(function.space().zero()));
    return piece.has_value();
  };
  if (const std::optional<Cell> cell = unsettled_cell(function, whole, settle)) {
    throw Rejection(fmt::format("{} to depend on the sizes alone on {}", name, to_string(*cell)),
                    to_string(function.form_at(corner(*cell))));
  }
  std::vector<Function> pieces(found.begin(), found.end());
  for (std::size_t next = 0; next + 1 < pieces.size(); next += 2) {
    pieces.push_back(joined(pieces[next], pieces[next + 1], name));
  }
  return pieces.back();
}

}  // namespace

void require_constant(Function function, const Cell& whole, const std::string& name) {
  const Axes& axes = function.space().axes;
  const auto rule = [&](Function vertex, const ImageOf& image_of) -> std::optional<Function> {
    const AxisId axis = vertex.axis();
    if (vertex.form() != nullptr || axes[axis].domain) {
      return of_sizes(vertex, whole, name);
    }
    if (axes[axis].role == Role::held) {
      return std::nullopt;
    }
    const Function off = image_of(vertex.branch(axis, 0));
    return joined(off, image_of(vertex.branch(axis, 1)), name);
  };
  static_cast<void>(rewrite(function, rule));
}

}  // namespace aggcheck::proofs
