// The greatest and the least value of g at given sizes, for a problem that the pipeline sums.
#pragma once

#include <vector>

#include "engine/pipeline/product_form/product_form.hpp"
#include "engine/verdicts/distortion/region_bound.hpp"

namespace aggcheck::distortion {

/// Two worlds, in which g is as high and as low as was found.
struct Poles {
  Point highest;
  Point lowest;
  /// Which of the two lies further from the value of most cells.
  bool lowest_is_odd = true;
};

struct Extremes {
  /// The lower bound is the distortion between the poles.
  Bounds bounds;
  /// Absent if no world is allowed.
  std::optional<Poles> poles;
};

/// A cell of a g that has no counts.
struct Entry {
  Box cell;
  /// Absent where g is zero.
  std::optional<Ball> log_g;
};

class SummedForm {
 public:
  /// The weights have no parameter and no size. Throws OutsideFragment as `analyse` does.
  SummedForm(const Problem& problem, Budget& budget);

  [[nodiscard]] const ProductForm& product() const { return product_; }

  /// It halves regions at most `cuts` times. With enough cuts the two bounds meet.
  [[nodiscard]] Extremes extremes(const Point& sizes, std::uint64_t cuts, Budget& budget) const;

  /// All the cells that the given formulas allow. Nothing unless g is a table of a few atoms.
  [[nodiscard]] std::optional<std::vector<Entry>> table(Budget& budget) const;

 private:
  struct Cell {
    Box box;
    Diagram::Label label = 0;
    /// Absent where g is zero.
    std::optional<CellForm> form;
  };

  [[nodiscard]] Headcounts headcounts_at(const Point& sizes) const;

  ProductForm product_;
  std::vector<Cell> cells_;
  /// Otherwise a cell may stand for others that differ from it only in propositions.
  bool has_all_cells_ = false;
};

}  // namespace aggcheck::distortion
