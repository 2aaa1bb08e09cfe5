#include "engine/aggregators/classification/support.hpp"

#include <algorithm>

#include "engine/aggregators/classification/exact_values.hpp"

namespace aggcheck::aggregators {
namespace {

constexpr std::uint64_t most_tries = 12;

class Search {
 public:
  Search(const Tree& tree, bool deepest, Budget& budget)
      : tree_(tree), deepest_(deepest), budget_(budget) {}

  Support run(const std::vector<Region>& regions) {
    Pieces pieces = pieces_of(tree_, regions, budget_);
    std::ranges::stable_sort(pieces, std::greater(),
                             [](const Piece& piece) { return piece.region.depth(); });
    for (const Piece& piece : pieces) {
      visit(piece, piece.region);
    }
    found_.complete = !found_.endless && (!doubt_ || !matters(*doubt_));
    return found_;
  }

 private:
  [[nodiscard]] bool matters(std::uint64_t depth) const {
    return !found_.endless &&
           (!found_.point || (deepest_ && depth > std::ranges::min(*found_.point)));
  }

  void visit(const Piece& piece, const Region& region) {
    if (!matters(region.depth())) {
      return;
    }
    const Answer zero = vanishes_on(piece.value, region, budget_);
    if (zero == Answer::yes) {
      return;
    }
    if (const std::optional<std::size_t> side = region.bounded_side(); side && piece.certain) {
      const std::array<Region, 2> parts = halves(region, *side);
      visit(piece, parts[1]);
      visit(piece, parts[0]);
      return;
    }
    look_for_point(region);
    if (zero == Answer::no && piece.certain && region.depth() == unbounded) {
      found_.endless = true;
    } else {
      doubt_ = std::max(doubt_.value_or(0), region.depth());
    }
  }

  /// Starts far enough along a row or column for the point to be as deep as the region.
  void look_for_point(const Region& region) {
    const std::uint64_t depth = region.depth();
    const std::uint64_t start =
        depth == unbounded || std::ranges::min(region.base) == depth ? 0 : depth;
    for (std::uint64_t tries = 0; tries < (region.finite() ? 1 : most_tries); ++tries) {
      const Counts point = region.point(std::min(start + tries, region.sides[0].last),
                                        std::min(start + tries * tries, region.sides[1].last));
      const std::optional<Real> value = value_at(tree_, point, budget_);
      if (value && is_zero(*value) == Answer::no) {
        found_.point = matters(std::ranges::min(point)) ? point : found_.point;
        return;
      }
    }
  }

  const Tree& tree_;
  bool deepest_;
  Budget& budget_;
  Support found_;
  /// The greatest depth of a region on which the expression is not proved zero.
  std::optional<std::uint64_t> doubt_;
};

}  // namespace

Support deepest_support(const Tree& tree, const std::vector<Region>& regions, Budget& budget) {
  return Search(tree, true, budget).run(regions);
}

Answer is_zero_on(const Tree& tree, const std::vector<Region>& regions, Budget& budget) {
  const Support support = Search(tree, false, budget).run(regions);
  if (support.point || support.endless) {
    return Answer::no;
  }
  return support.complete ? Answer::yes : Answer::undecided;
}

Answer vanishes_on(const Value& value, const Region& region, Budget& budget) {
  const Value own = pinned(value, region, budget);
  if (!own.is_quotient()) {
    return cancels_as_number(own, region) ? Answer::yes : Answer::undecided;
  }
  return vanishes(substitute(own.quotient.numerator, coordinates(region), budget), budget);
}

Tree misfit(const Tree& left, const Tree& right, const Real& tolerance) {
  Tree gap = left - right;
  if (tolerance == Real()) {
    return gap;
  }
  const Tree one(Real(1));
  return if_less(Tree(tolerance), gap, one, if_less(gap, Tree(-tolerance), one, Tree()));
}

}  // namespace aggcheck::aggregators
