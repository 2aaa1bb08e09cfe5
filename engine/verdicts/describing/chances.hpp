// A child's probability as a function of the axes, and when two such functions are the same.
#pragma once

#include "engine/algebra/closed_form.hpp"
#include "engine/algebra/piecewise.hpp"

namespace aggcheck::describing {

/// The probability `on / (off + on)`. The sum is positive on the cell, unless neither has a term.
struct Chance {
  ClosedForm off;
  ClosedForm on;

  [[nodiscard]] bool defined() const { return !off.terms().empty() || !on.terms().empty(); }
  [[nodiscard]] bool mentions(AxisId axis) const { return off.mentions(axis) || on.mentions(axis); }

  friend auto operator<=>(const Chance&, const Chance&) = default;
};

using Chances = Piecewise<Chance>;

[[nodiscard]] Chance certainly(bool value);

/// `off + on`, with like terms added up.
[[nodiscard]] ClosedForm total_of(const Chance& chance, Budget& budget);

/// The same probability, with common factors cancelled where they are easy to see.
[[nodiscard]] Chance reduced(const Chance& chance, Budget& budget);

/// Whether the identity lemma proves them equal throughout the box, where both sums are positive.
[[nodiscard]] bool agree_on(const Chance& left, const Chance& right, const Box& box,
                            Budget& budget);

/// The same at all points of a set. Where one is undefined, the other must be too.
[[nodiscard]] bool agree(const Chances& left, const Chances& right, const Condition& points,
                         std::size_t axes, Budget& budget);

/// What they are with one more individual on an axis.
[[nodiscard]] Diagram with_one_more(const Diagram& diagram, AxisId axis);
[[nodiscard]] Chances with_one_more(const Chances& chances, AxisId axis, Budget& budget);

/// The function with one axis held at a value, which it then does not mention.
[[nodiscard]] Chances held_at(const Chances& chances, AxisId axis, std::uint64_t value,
                              Budget& budget);

}  // namespace aggcheck::describing
