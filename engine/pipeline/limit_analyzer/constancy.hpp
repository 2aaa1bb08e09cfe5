// Is a function of the counts a function of the sizes alone?
//
// Cells are taken in the order of their smallest points. A cell is accepted when the identity lemma
// proves that its form depends only on the sizes, and agrees with the cells accepted before it.
// Any other cell is cut in two and put back. Cutting ends on a bounded side, where a polynomial may
// vanish by chance. Otherwise the lemma promises a point that differs, and the order finds the
// smallest. So `yes` always rests on identities, never on the sizes that were tried.
#pragma once

#include <optional>
#include <vector>

#include "engine/algebra/identity.hpp"
#include "engine/algebra/piecewise.hpp"

namespace aggcheck {

/// A function that is absent where its value does not matter.
using PartialForm = Piecewise<std::optional<ClosedForm>>;

struct AcceptedCell {
  Box box;
  ClosedForm form;
  /// The same values, as a function of the sizes. Each group's first axis stands for its size.
  ClosedForm of_size;
};

struct Constancy {
  Answer answer = Answer::yes;
  /// With `no`: two points with the same sizes and held propositions, and different values.
  std::vector<Point> witnesses;
  /// The fewest individuals at which two values could be proved neither equal nor different.
  std::optional<std::uint64_t> unsettled;
  std::vector<AcceptedCell> accepted;
  /// Their common value, as a function of the sizes and the held propositions.
  PartialForm of_size;
};

/// The form along one edge of the box for each group: once as a function of the sizes, and once
/// written back in the box's own coordinates (Vandermonde's identity).
[[nodiscard]] std::pair<ClosedForm, ClosedForm> along_edge(const ClosedForm& form, const Box& box,
                                                           const Axes& axes, Budget& budget);

/// A point of an accepted cell with the same sizes and held propositions, if there is one.
[[nodiscard]] std::optional<Point> accepted_like(const Point& point, const Constancy& constancy,
                                                 const Axes& axes);

/// Looks at the axes of g, and only at the cells that have a point with fewer individuals than
/// `below`.
[[nodiscard]] Constancy constancy(const PartialForm& function, const Axes& axes, Budget& budget,
                                  std::uint64_t below = unbounded);

}  // namespace aggcheck
