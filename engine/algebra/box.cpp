#include "engine/algebra/box.hpp"

namespace aggcheck {

Interval operator+(Interval left, Interval right) {
  const bool bounded = left.bounded() && right.bounded();
  return {left.low + right.low, bounded ? left.high + right.high : unbounded};
}

Point corner(const Box& box) {
  Point point;
  point.reserve(box.size());
  for (const Interval& interval : box) {
    point.push_back(interval.low);
  }
  return point;
}

Box box_at(const Point& point) {
  Box box;
  box.reserve(point.size());
  for (const std::uint64_t value : point) {
    box.push_back({value, value});
  }
  return box;
}

Box all_parents(const Axes& axes) {
  Box box(axes.size());
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].role == Role::summed || axes[axis].parent != axis) {
      box[axis] = {0, 0};
    }
  }
  return box;
}

std::uint64_t individuals(const Axes& axes, const Point& point) {
  std::uint64_t total = 0;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    total += axes[axis].domain ? point[axis] : 0;
  }
  return total;
}

}  // namespace aggcheck
