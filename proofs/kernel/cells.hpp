// Going through the cells of a function.
#pragma once

#include "proofs/kernel/functions.hpp"

namespace aggcheck::proofs {

/// Both ends belong to it.
struct Side {
  std::uint64_t low = 0;
  std::uint64_t high = unbounded;
};

/// A side for each axis.
using Cell = std::vector<Side>;

/// All the sums of one number from each.
[[nodiscard]] Side operator+(Side left, Side right);

/// The points whose value on the axis is in the side.
[[nodiscard]] Function within(Space& space, AxisId axis, Side side);

[[nodiscard]] Point corner(const Cell& cell);
[[nodiscard]] Real value_at(Function function, const Point& point);

/// Offers `settle` cells that together are the part of `whole` where the form is not empty, each
/// with its form, in which every axis with a single value is replaced by that value. A cell that it
/// declines is offered again value by value along a bounded side. Returns a declined cell with no
/// such side left, if there is one. A branch that several values of the propositions share is
/// offered for only one of them.
[[nodiscard]] std::optional<Cell> unsettled_cell(
    Function function, Cell whole, const std::function<bool(const Cell&, const Form&)>& settle);

/// Nothing if the function is proved to be zero everywhere; otherwise a cell where it is not.
[[nodiscard]] std::optional<Cell> nonzero_cell(Function function);

/// The form in other coordinates, for axes that `head` gathers into runs. The head of a run now
/// stands for its total. One axis of the run is thereby determined, and each other one that takes
/// several values in the cell is renumbered past all the axes: a becomes `axes.size() + a`.
[[nodiscard]] Form over_totals(const Form& form, const Cell& cell, Space& space,
                               AxisId Axis::*head);

}  // namespace aggcheck::proofs
