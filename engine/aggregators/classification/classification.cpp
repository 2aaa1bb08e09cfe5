#include "engine/aggregators/classification/classification.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/aggregators/classification/recipe.hpp"
#include "engine/aggregators/classification/spread.hpp"
#include "engine/aggregators/classification/support.hpp"
#include "engine/aggregators/classification/trees.hpp"
#include "engine/algebra/affordable.hpp"
#include "engine/algebra/notation.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck::aggregators {
namespace {

constexpr std::uint64_t steps_per_stage = Budget::default_steps / 8;

/// Runs one stage of the analysis on its own share of the budget, and returns why it was given up.
std::string stage(Budget& budget, const std::function<void(Budget&)>& work) {
  const std::optional<BudgetExceeded> limit = run_on_share(budget, steps_per_stage, work);
  return limit ? fmt::format("{} (limit: {})", limit->what(), limit->limit()) : "";
}

/// Neighbouring splits of one n differ where this is not zero.
Tree change_with_split(const Tree& aggregator) {
  const Tree n0(Tree::Kind::n0);
  const Tree n1(Tree::Kind::n1);
  const Tree one(Real(1));
  return at(aggregator, n0 + one, n1) - at(aggregator, n0, n1 + one);
}

Saturation saturation_of(const Tree& aggregator, Budget& budget) {
  const Support support =
      aggregator.mentions_split()
          ? deepest_support(change_with_split(aggregator), {region_of({})}, budget)
          : Support();
  Saturation result;
  if (support.point) {
    const auto [n0, n1] = *support.point;
    result.witnesses = {{0, n0 + 1, n1}, {0, n0, n1 + 1}};
  }
  if (support.complete) {
    result.least = support.point ? std::ranges::min(*support.point) + 1 : 0;
  }
  if (support.complete || support.endless) {
    result.saturated = support.complete ? Answer::yes : Answer::no;
  }
  if (support.complete || support.endless || support.point) {
    result.depends_on_parents = result.least == 0U ? Answer::no : Answer::yes;
  }
  return result;
}

/// Where the whole quadrant is beyond reach, the two extreme splits may still be told apart.
Saturation by_extreme_splits(const Tree& aggregator, Budget& budget) {
  const Tree n(Tree::Kind::n);
  const Tree gap = at(aggregator, n, Tree()) - at(aggregator, Tree(), n);
  const std::optional<Counts> point = deepest_support(gap, domain_of(gap), budget).point;
  if (!point) {
    return {};
  }
  return {.depends_on_parents = Answer::yes,
          .witnesses = {{0, (*point)[0], 0}, {0, 0, (*point)[0]}}};
}

// `no` has a divergence for its proof (convergence.hpp). `approximate` also says that there is no
// exact encoding, which is the criterion of exactness.hpp.
Finding with_quantifiers(const Classification& found, const std::string& obstacle) {
  const auto unknown = [&](const std::string& reason) {
    return Finding{Level::unknown, obstacle.empty() ? reason : reason + ": " + obstacle};
  };
  if (found.convergence.divergence) {
    return {Level::no, describe(*found.convergence.divergence)};
  }
  if (found.convergence.converges != Answer::yes) {
    return unknown("its limits as the counts grow could be neither proved nor refuted");
  }
  const Exactness& exactness = found.exactness;
  if (exactness.exact == Answer::no) {
    return {
        Level::approximate,
        fmt::format(
            "it has a limit when one count is fixed and the other grows, and tends to {} as both "
            "grow; but {}",
            in_brief(found.convergence.limit), exactness.reason)};
  }
  if (exactness.exact == Answer::undecided) {
    return unknown(
        "it can be approximated within any epsilon, but an exact encoding could be "
        "neither found nor ruled out");
  }
  if (!exactness.log_odds) {
    return {Level::exact,
            "once a count passes some threshold, it no longer changes with that count"};
  }
  return {
      Level::exact,
      fmt::format(
          "wherever a count is past some threshold it is sigmoid(d) or sigmoid(-d), with d = {}",
          to_string(*exactness.log_odds, {"", "n"}))};
}

Answer either(Answer left, Answer right) {
  if (left == Answer::yes || right == Answer::yes) {
    return Answer::yes;
  }
  return left == right ? left : Answer::undecided;
}

/// For a function of n with an exact encoding. Soft formulas alone give the sigmoid of a
/// polynomial. A hard one fixes the child from some size on, and the sizes below it are free.
Answer is_exact_by_size(const Tree& aggregator, const Classification& found, bool ends_hard,
                        Budget& budget) {
  const std::vector<Region> sizes{ray({1, 0}, {1, 0})};
  const Tree limit(found.convergence.limit);
  if (const std::optional<Polynomial>& d = found.exactness.log_odds) {
    return either(is_zero_on(aggregator - sigmoid_of_size(*d), sizes, budget),
                  is_zero_on(aggregator - sigmoid_of_size(Real(-1) * *d), sizes, budget));
  }
  if (!ends_hard) {
    return is_zero_on(aggregator - limit, sizes, budget);
  }
  const Tree one(Real(1));
  const Tree next = at(aggregator, Tree(Tree::Kind::n) + one, Tree());
  const Tree is_opposite = choice(aggregator + limit - one, Tree(), one);
  return is_zero_on(choice(aggregator - limit, is_opposite, next - limit), sizes, budget);
}

// Without quantifiers the child's log-odds is one polynomial in n, or a hard formula fixes it from
// some size on. So an encoding is constant or tends to 0 or 1, and so does what encodings approach.
Finding for_function_of_size(const Tree& aggregator, const Classification& found, Budget& budget) {
  const Real& limit = found.convergence.limit;
  const Answer ends_hard = either(is_zero(limit), is_zero(limit - 1));
  Answer exact = ends_hard == Answer::undecided ? ends_hard : found.exactness.exact;
  if (exact == Answer::yes) {
    exact = is_exact_by_size(aggregator, found, ends_hard == Answer::yes, budget);
  }
  if (exact == Answer::undecided) {
    return {Level::unknown, "it is a function of n, but its form could not be settled"};
  }
  if (exact == Answer::yes) {
    const bool is_soft = found.exactness.log_odds || ends_hard == Answer::no;
    return {Level::exact, is_soft
                              ? "it is the sigmoid of one polynomial in n at all sizes"
                              : fmt::format("it is a function of n that is {} from some size on, "
                                            "and strictly between 0 and 1 before",
                                            in_brief(limit))};
  }
  if (ends_hard == Answer::yes) {
    return {Level::approximate,
            fmt::format("it is a function of n that tends to {0}, but is neither the sigmoid of a "
                        "polynomial nor strictly between 0 and 1 until it stays at {0}",
                        in_brief(limit))};
  }
  return {Level::no, fmt::format("it tends to {} without being constant, and an encoding without "
                                 "quantifiers is constant or tends to 0 or 1",
                                 in_brief(limit))};
}

// Theorem 2: a dependent encoding without quantifiers is 0-saturated. Two splits of one n with
// different probabilities therefore rule out an approximation too.
Finding without_quantifiers(const Tree& aggregator, const Classification& found, Budget& budget) {
  const Saturation& saturation = found.saturation;
  if (saturation.depends_on_parents == Answer::yes) {
    std::string reason = "it depends on the parents, which takes a quantifier";
    if (!saturation.witnesses.empty()) {
      const Point& first = saturation.witnesses[0];
      const Point& second = saturation.witnesses[1];
      reason += fmt::format(": it differs between (n0, n1) = ({}, {}) and ({}, {})", first[n0_axis],
                            first[n1_axis], second[n0_axis], second[n1_axis]);
    }
    return {Level::no, reason};
  }
  if (found.with_quantifiers.level == Level::no) {
    return {Level::no, "it has no encoding even with quantifiers"};
  }
  if (saturation.depends_on_parents == Answer::no && found.convergence.converges == Answer::yes) {
    return for_function_of_size(aggregator, found, budget);
  }
  return {Level::unknown, "it could not be settled whether it is a function of n with a limit"};
}

// No theorem limits what hidden predicates can do, so the answer is never `no`.
Finding with_hidden(const Classification& found) {
  if (found.mechanism) {
    return {Level::exact, found.mechanism->kind == Mechanism::Kind::causes
                              ? "each parent gets a hidden cause that fires by itself"
                              : "a hidden selector picks one parent"};
  }
  if (found.with_quantifiers.level == Level::exact) {
    return {Level::exact, "none are needed"};
  }
  if (found.with_quantifiers.level == Level::approximate) {
    return {Level::approximate, "as without them; no exact construction is known to aggcheck"};
  }
  return {Level::unknown, "no construction is known to aggcheck, and no proof that none exists"};
}

Finding with_order(const Tree& aggregator, const Finding& with_hidden, Budget& budget) {
  if (with_hidden.level == Level::exact) {
    return {Level::exact, "none is needed"};
  }
  if (const std::optional<Recipe> recipe = find_recipe(aggregator, budget)) {
    return {Level::exact, describe(*recipe)};
  }
  return with_hidden.level == Level::approximate
             ? Finding{Level::approximate,
                       "as without one; no exact construction is known to aggcheck"}
             : with_hidden;
}

}  // namespace

std::string to_string(Level level) {
  constexpr std::array names{"exact", "approximate", "no", "unknown"};
  return names.at(static_cast<std::size_t>(level));
}

Classification classify(const Tree& aggregator, Budget& budget) {
  Classification found;
  Pieces pieces;
  const std::string obstacle = stage(budget, [&](Budget& share) {
    pieces = pieces_of(aggregator, domain_of(aggregator), share);
    std::erase_if(pieces,
                  [](const Piece& piece) { return piece.value.kind == Value::Kind::undefined; });
    found.convergence = convergence(aggregator, pieces, share);
    if (found.convergence.converges == Answer::yes) {
      found.exactness = exactness(pieces, share);
    }
  });
  found.with_quantifiers = with_quantifiers(found, obstacle);
  stage(budget, [&](Budget& share) { found.saturation = saturation_of(aggregator, share); });
  if (found.saturation.depends_on_parents == Answer::undecided) {
    stage(budget, [&](Budget& share) { found.saturation = by_extreme_splits(aggregator, share); });
  }
  const std::string size_obstacle = stage(budget, [&](Budget& share) {
    found.without_quantifiers = without_quantifiers(aggregator, found, share);
  });
  found.without_quantifiers.reason += size_obstacle;
  if (found.with_quantifiers.level != Level::exact) {
    stage(budget,
          [&](Budget& share) { found.mechanism = find_mechanism(aggregator, pieces, share); });
  }
  found.with_hidden = with_hidden(found);
  found.with_order = with_order(aggregator, found.with_hidden, budget);
  const std::string spread_obstacle = stage(budget, [&](Budget& share) {
    found.with_size_weights = with_size_weights(aggregator, found, share);
  });
  found.with_size_weights.reason += spread_obstacle;
  return found;
}

Classification classify(const Piecewise<Odds>& odds, Budget& budget) {
  return classify(tree_of(odds), budget);
}

std::string describe(const Divergence& divergence) {
  return fmt::format(
      "it tends to {} along (n0, n1) = {} and to {} along {}, but an encoding has one limit on "
      "both, so none has an error below {}",
      in_brief(divergence.low.limit), describe(divergence.low.path),
      in_brief(divergence.high.limit), describe(divergence.high.path),
      in_brief(divergence.error()));
}

}  // namespace aggcheck::aggregators
