#include "engine/aggregators/repair/completion.hpp"

#include <tuple>

namespace aggcheck {
namespace {

using aggregators::Conditional;
using aggregators::Design;
using aggregators::Tree;

/// The aggregator with values on the splits that the addition rules out, where any will do. Those
/// that continue an edge may make it a function of n.
std::vector<Tree> completions(const Conditional& conditional) {
  const Tree& given = conditional.probability;
  if (conditional.total) {
    return {given};
  }
  const Tree n(Tree::Kind::n);
  return {given, choice(conditional.defined, given, at(given, Tree(), n)),
          choice(conditional.defined, given, at(given, n, Tree()))};
}

}  // namespace

Design best_design(const Conditional& conditional, const aggregators::Site& site,
                   const aggregators::Wishes& wishes, Budget budget) {
  const auto rank = [](const Design& own) {
    return std::tuple(own.found != Answer::yes, own.tolerance != Real(),
                      own.encoding.hidden.size());
  };
  std::optional<Design> best;
  for (const Tree& completion : completions(conditional)) {
    Design own = design(completion, site, wishes, budget);
    if (!best || rank(own) < rank(*best)) {
      best = std::move(own);
    }
    if (rank(*best) == rank({.found = Answer::yes})) {
      break;
    }
  }
  return std::move(best.value());
}

}  // namespace aggcheck
