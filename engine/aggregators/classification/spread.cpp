#include "engine/aggregators/classification/spread.hpp"

#include <fmt/format.h>

namespace aggcheck::aggregators {
namespace {

/// The aggregator less its value at the most even split of the same n.
Tree gap_to_even_split(const Tree& aggregator) {
  const Tree n(Tree::Kind::n);
  const Tree half(Tree::Kind::floor, {n * Tree(Real(1) / 2)});
  return aggregator - at(aggregator, n - half, half);
}

Tree gap_to_mirror(const Tree& aggregator) {
  return aggregator - at(aggregator, Tree(Tree::Kind::n1), Tree(Tree::Kind::n0));
}

Convergence in_interior(const Tree& tree, Budget& budget) {
  Pieces pieces = pieces_of(tree, domain_of(tree), budget);
  std::erase_if(pieces,
                [](const Piece& piece) { return piece.value.kind == Value::Kind::undefined; });
  return convergence(tree, pieces, budget, 0, Limits::interior);
}

/// `gap` is a difference between two splits of one n that both run into the interior, where an
/// encoding has one value for the two.
std::optional<std::string> lasting_gap(const Tree& gap, const std::vector<Path>& paths,
                                       const Real& epsilon, const char* other, Budget& budget) {
  for (const Path& path : paths) {
    for (const Trend& trend : trends(gap, path, budget)) {
      const Real width = trend.limit * sign(trend.limit).value_or(0);
      if (sign(width - 2 * epsilon) == 1) {
        return fmt::format(
            "along (n0, n1) = {} its distance from {} tends to {}, but an encoding has one value "
            "for both, so none has an error below {}",
            describe(trend.path), other, in_brief(width), in_brief(width / 2));
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> spread_beyond(const Tree& aggregator, const Real& epsilon,
                                         Budget& budget) {
  std::vector<Path> paths{line({}, {1, 9}), line({}, {9, 1}), line({0, 1}, {1, 1}),
                          line({2, 0}, {1, 1})};
  const Convergence own = in_interior(aggregator, budget);
  if (own.divergence) {
    paths.insert(paths.end(), {own.divergence->low.path, own.divergence->high.path});
  }
  if (auto reason = lasting_gap(gap_to_mirror(aggregator), paths, epsilon,
                                "the split with the counts swapped", budget)) {
    return reason;
  }
  return lasting_gap(gap_to_even_split(aggregator), paths, epsilon,
                     "the most even split of the same n", budget);
}

Finding with_size_weights(const Tree& aggregator, const Classification& found, Budget& budget) {
  if (found.with_quantifiers.level == Level::exact) {
    return {Level::exact, "none are needed"};
  }
  if (found.saturation.saturated == Answer::yes) {
    return {Level::exact,
            "it is saturated, so a few cases, each a function of n, cover all counts"};
  }
  bool narrows = found.convergence.converges == Answer::yes;
  if (!narrows) {
    if (std::optional<std::string> reason = spread_beyond(aggregator, 0, budget)) {
      return {Level::no, std::move(*reason)};
    }
    const Convergence far = in_interior(gap_to_even_split(aggregator), budget);
    narrows = far.converges == Answer::yes && is_zero(far.limit) == Answer::yes;
  }
  if (!narrows) {
    return {Level::unknown, "it could not be settled whether its values for one n draw together"};
  }
  if (found.saturation.saturated == Answer::undecided) {
    return {Level::unknown,
            "it can be approximated within any epsilon, but it could not be settled whether it is "
            "saturated"};
  }
  return {Level::approximate,
          "it is not saturated, but its values for one n draw together as both counts grow"};
}

}  // namespace aggcheck::aggregators
