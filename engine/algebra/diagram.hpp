// A partition of the space of counts into labelled cells, as a reduced decision diagram.
//
// The full grid of all thresholds on all axes is exponential. A diagram cuts an axis only where,
// given the earlier axes, the label really changes, and it shares equal remainders.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "engine/algebra/box.hpp"

namespace aggcheck {

class Diagram {
 public:
  using Label = std::uint32_t;

  /// A leaf with its label, or a position in `splits()`.
  struct Link {
    bool leaf = true;
    std::uint32_t index = 0;

    friend auto operator<=>(const Link&, const Link&) = default;
  };

  /// From `start` up to the next branch's start.
  struct Branch {
    std::uint64_t start = 0;
    Link target;

    friend auto operator<=>(const Branch&, const Branch&) = default;
  };

  /// The first branch starts at zero. Splits further down are on later axes.
  struct Split {
    AxisId axis = 0;
    std::vector<Branch> branches;

    friend auto operator<=>(const Split&, const Split&) = default;
  };

  /// Makes a diagram from the leaves up.
  class Builder {
   public:
    [[nodiscard]] Link split(AxisId axis, std::vector<Branch> branches);
    [[nodiscard]] Diagram finish(Link root) &&;

   private:
    std::map<Split, std::uint32_t> positions_;
  };

  Diagram() = default;
  explicit Diagram(Label label) : root_{.index = label} {}

  [[nodiscard]] Link root() const { return root_; }
  /// Each comes after those below it.
  [[nodiscard]] const std::vector<Split>& splits() const { return splits_; }
  [[nodiscard]] std::optional<Label> constant() const;
  [[nodiscard]] Label at(const Point& point) const;

  friend auto operator<=>(const Diagram&, const Diagram&) = default;

 private:
  std::vector<Split> splits_;
  Link root_;
};

/// `merge` is called once for each pair of labels that meet.
[[nodiscard]] Diagram overlay(
    const Diagram& left, const Diagram& right,
    const std::function<Diagram::Label(Diagram::Label, Diagram::Label)>& merge, Budget& budget);

/// The diagram with one axis held at a value.
[[nodiscard]] Diagram restrict(const Diagram& diagram, AxisId axis, std::uint64_t value,
                               Budget& budget);

using CellVisitor = std::function<void(const Box&, Diagram::Label)>;

/// Visits cells that partition `within`, in lexicographic order.
void for_each_cell(const Diagram& diagram, Box within, const CellVisitor& visit, Budget& budget);

/// The same, but of the cells that differ only in varied propositions and have the same label and
/// the same shape, it may leave out all but one. There can be exponentially many such.
void for_each_distinct_cell(const Diagram& diagram, const Axes& axes, Box within,
                            const CellVisitor& visit, Budget& budget);

/// The least S such that no count is cut above S.
[[nodiscard]] std::uint64_t last_threshold(const Diagram& diagram, const Axes& axes);

}  // namespace aggcheck
