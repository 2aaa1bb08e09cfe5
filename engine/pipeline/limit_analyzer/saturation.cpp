// With no hidden predicate, P(B = 1) is U_1 / (U_0 + U_1), which the odds U_1 / U_0 determine one
// to one. So the aggregator is S-saturated exactly if the odds are a function of n where n0, n1 >=
// S.
#include "engine/pipeline/limit_analyzer/saturation.hpp"

#include "engine/pipeline/limit_analyzer/size_ties.hpp"
#include "formulas/invariant.hpp"
#include "formulas/numbers/size_symbols.hpp"

#include <algorithm>
#include <array>

namespace aggcheck {
namespace {

/// A number that tells all distributions apart. Odds are never negative, so -1 is free for
/// infinity.
std::optional<ClosedForm> as_number(const Odds& odds) {
  switch (odds.kind) {
    case Odds::Kind::never:
      return ClosedForm();
    case Odds::Kind::always:
      return ClosedForm(Real(-1));
    case Odds::Kind::finite:
      return exponential(odds.log);
    case Odds::Kind::undefined:
      break;
  }
  return std::nullopt;
}

Constancy constancy_from(std::uint64_t least, const PartialForm& odds, const Axes& axes,
                         Budget& budget) {
  invariant(axes.size() > n1_axis && axes[n0_axis].domain && !axes[child_axis].domain,
            "the axes begin with the child, n0 and n1");
  Box interior(axes.size());
  interior[n0_axis].low = least;
  interior[n1_axis].low = least;
  const auto keep = [&](Diagram::Label is_inside, Diagram::Label label) {
    return is_inside == 1 ? odds.value(label) : std::nullopt;
  };
  return constancy(tabulate(inside(interior), odds.diagram(), keep, budget), axes, budget);
}

/// With weights that depend on the size, the log-odds is another polynomial at each size. It must
/// change with the split at all large ones.
bool splits_large_sizes(const Piecewise<Odds>& odds, const Axes& axes, Budget& budget) {
  const ClosedForm interior(odds.at({0, unbounded - 1, unbounded - 1}).log);
  const ClosedForm by_n1 = tied(interior, Box(axes.size()), axes, budget);
  const auto varies_with_n1 = [](const auto& term) {
    return !term.first.empty() && is_nonzero_at_large_sizes(term.second);
  };
  return !by_n1.terms().empty() &&
         std::ranges::any_of(by_n1.terms().begin()->second.terms(), varies_with_n1);
}

/// Two of the first sizes at which the odds differ prove that they vary. Nothing proves otherwise.
Answer varies_at_small_sizes(const PartialForm& odds, const Axes& axes) {
  constexpr std::uint64_t sizes_tried = 8;
  std::optional<Real> first;
  for (Point point{0, 1, 0}; point[n0_axis] <= sizes_tried; ++point[n0_axis]) {
    if (const std::optional<ClosedForm>& form = odds.at(point)) {
      const Real value = with_sizes_at(evaluate(*form, point), axes, point);
      first = first.value_or(value);
      if (is_zero(value - *first) == Answer::no) {
        return Answer::yes;
      }
    }
  }
  return Answer::undecided;
}

}  // namespace

Piecewise<Odds> odds_of(const ProductForm& product, Budget& budget) {
  const auto divide = [](const std::optional<Polynomial>& off,
                         const std::optional<Polynomial>& on) {
    if (off && on) {
      return Odds{.kind = Odds::Kind::finite, .log = *on - *off};
    }
    if (off || on) {
      return Odds{.kind = on ? Odds::Kind::always : Odds::Kind::never};
    }
    return Odds();
  };
  const Piecewise<Odds> odds =
      combine(product.log_u.restricted(child_axis, 0, budget),
              product.log_u.restricted(child_axis, 1, budget), divide, budget);
  const auto if_given = [&](Diagram::Label given, Diagram::Label label) {
    return given == 1 ? odds.value(label) : Odds();
  };
  return tabulate(product.given, odds.diagram(), if_given, budget);
}

// Beyond the last threshold the log-odds is one polynomial. If it is not a function of n there, it
// is not on any smaller interior either. Otherwise S-saturation is monotone in S, so bisect.
Saturation saturation(const Piecewise<Odds>& odds, const Axes& axes, Budget& budget) {
  const PartialForm numbers = map_values(odds, as_number, budget);
  std::uint64_t high = last_threshold(odds.diagram(), axes);
  const Constancy interior = constancy_from(high, numbers, axes, budget);
  Saturation result{.saturated = interior.answer, .witnesses = interior.witnesses};
  if (interior.answer == Answer::no) {
    result.depends_on_parents = Answer::yes;
    if (has_sizes(axes) && !splits_large_sizes(odds, axes, budget)) {
      result.saturated = Answer::undecided;
    }
    return result;
  }
  bool settled = interior.answer == Answer::yes;
  std::uint64_t low = 0;
  // Most aggregators are 0-saturated or need their last threshold, so those two are tried first.
  for (std::size_t attempt = 0; low < high && (settled || attempt == 0); ++attempt) {
    const std::array<std::uint64_t, 3> guesses{0, high - 1, (low + high) / 2};
    const std::uint64_t tried = guesses[std::min<std::size_t>(attempt, 2)];
    const Constancy from_there = constancy_from(tried, numbers, axes, budget);
    if (from_there.answer == Answer::yes) {
      high = tried;
    } else if (from_there.answer == Answer::no) {
      low = tried + 1;
      result.witnesses = from_there.witnesses;
    } else {
      settled = false;
    }
  }
  if (settled) {
    result.least = high;
  }
  if (low > 0 || settled) {
    result.depends_on_parents = low > 0 ? Answer::yes : Answer::no;
  }
  return result;
}

Answer varies(const Piecewise<Odds>& odds, const Axes& axes, Budget& budget) {
  if (has_sizes(axes)) {
    return varies_at_small_sizes(map_values(odds, as_number, budget), axes);
  }
  // A third type, which no formula sees, takes up the slack: any two points then have one size.
  Axes padded = axes;
  padded.push_back({.domain = axes[n0_axis].domain, .group = n0_axis, .parent = n1_axis + 1});
  const Answer same = constancy(map_values(odds, as_number, budget), padded, budget).answer;
  if (same == Answer::undecided) {
    return same;
  }
  return same == Answer::yes ? Answer::no : Answer::yes;
}

}  // namespace aggcheck
