// The rules that settle a comparison by computing both of its sides.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formulas/matching/blocks.hpp"
#include "proofs/format/rejection.hpp"
#include "proofs/kernel/rules.hpp"
#include "proofs/kernel/summation.hpp"
#include "proofs/kernel/tied_sizes.hpp"
#include "proofs/kernel/wording.hpp"

namespace aggcheck::proofs {
namespace {

/// A conditional probability, as a quotient.
struct Share {
  Function weight;
  Function total;
};

Weighing weighing_with_ground_children(const Problem& problem, Budget& budget) {
  Weighing weighing = weigh(problem, budget);
  if (weighing.has_varied_properties) {
    throw Rejection("children whose atoms are all ground", "one with a variable");
  }
  return weighing;
}

Share share_of(Function log_u, Function possible, Function given) {
  const Function weight = given * summed_out(log_u, possible);
  const Axes& axes = weight.space().axes;
  Function total = weight;
  for (auto axis = static_cast<AxisId>(axes.size()); axis-- > 0;) {
    if (!axes[axis].domain && axes[axis].role == Role::varied) {
      total = restrict(total, axis, 0) + restrict(total, axis, 1);
    }
  }
  return {weight, total};
}

Function count_at(const Weighing& weighing, std::size_t position) {
  const auto found = weighing.counts.find(position);
  return found == weighing.counts.end() ? weighing.space->zero() : found->second;
}

struct FunctionAlgebra {
  const Weighing& weighing;
  std::size_t first;

  [[nodiscard]] Function number(const Real& value) const {
    return weighing.space->of(linear({}, value));
  }
  [[nodiscard]] Function count(std::size_t position) const {
    return count_at(weighing, first + position);
  }
  static Function sum(Function left, Function right) { return left + right; }
  static Function product(Function left, Function right) { return left * right; }
  static Function exponential(Function exponent) { return proofs::exponential(exponent); }
};

Share specified_share(const std::vector<PlacedLaw>& laws, const Weighing& weighing) {
  Share share{weighing.space->one(), weighing.space->one()};
  for (const PlacedLaw& placed : laws) {
    if (!placed.law->probability) {
      throw Rejection("a probability with a closed form", std::string(placed.law->span.text()));
    }
    const auto [above, below] = placed.law->circuit.evaluate<Function>(
        *placed.law->probability, FunctionAlgebra{weighing, placed.first});
    share = {share.weight * above, share.total * below};
  }
  return share;
}

/// From the cell's corner on, all terms have one sign, and one of them is never zero.
bool is_never_zero(const Cell& cell, const Form& form, Budget& budget) {
  const auto shifted = [&](AxisId axis) { return linear({axis}, Real(Integer(cell[axis].low))); };
  std::set<int> signs;
  bool has_constant = false;
  for (const auto& [exponent, coefficient] : substitute(form, shifted, budget)) {
    for (const auto& [degrees, value] : coefficient) {
      signs.insert(sign(value).value_or(0));
      has_constant = has_constant || degrees.empty();
    }
  }
  return has_constant && signs.size() == 1 && !signs.contains(0);
}

/// A size in a weight is no free symbol, but is tied to the counts.
bool vanishes_on(const Cell& cell, const Form& form, Space& space) {
  if (!has_sizes(space.axes)) {
    return vanishes(form, space.budget);
  }
  Cell totals(cell.size(), Side{0, 0});
  for (AxisId axis = 0; axis < cell.size(); ++axis) {
    Side& total = totals[space.axes[axis].group];
    total = total + cell[axis];
  }
  const Form by_groups = over_totals(form, cell, space, &Axis::group);
  return vanishes(with_tied_sizes(by_groups, totals, space), space.budget);
}

/// Nothing where the total is zero.
std::optional<Real> share_at(const Share& share, const Point& point) {
  if (share.total.form_at(point).empty()) {
    return std::nullopt;
  }
  return value_at(share.weight, point) / value_at(share.total, point);
}

Real specified_at(const std::vector<PlacedLaw>& laws, const Weighing& weighing,
                  const Point& point) {
  Real product = 1;
  for (const PlacedLaw& placed : laws) {
    std::vector<Real> counts;
    counts.reserve(placed.law->counts);
    for (std::size_t count = 0; count < placed.law->counts; ++count) {
      counts.push_back(value_at(count_at(weighing, placed.first + count), point));
    }
    const std::optional<Real> chance = probability_at(*placed.law, counts, weighing.space->budget);
    if (!chance) {
      throw Rejection("a probability that is defined at " + to_string(point),
                      std::string(placed.law->span.text()));
    }
    product = product * *chance;
  }
  return product;
}

}  // namespace

// With g the sum of u over the children: if u / g is the reference's share, then K is g, or g over
// the sum of r.
Goals check_identity(const Step& step, const Goal& goal, Context& context) {
  const std::vector<Factor>& factors = goal.comparison->problem.factors;
  std::size_t next = 0;
  for (const std::size_t factor : step.ignored) {
    if (factor < next || factor >= factors.size() || factors[factor].use != Factor::Use::given) {
      throw Rejection("ascending given factors", fmt::format("factor {}", factor));
    }
    next = factor + 1;
  }
  Budget& budget = context.budget;
  const Comparison ground = with_ground_laws(*goal.comparison, step.ignored, budget);
  const Weighing weighing =
      weighing_with_ground_children(without_inner_relations(ground.problem, budget), budget);
  const Function given = weighing.given;
  const Share model = share_of(weighing.log_u, weighing.possible, given);
  const Share reference =
      ground.specified ? specified_share(ground.laws, weighing)
                       : share_of(weighing.log_reference, weighing.possible_reference, given);
  const Cell whole = parent_counts(weighing.space->axes);
  const auto any_cell = [&](Function set) {
    return unsettled_cell(given * set, whole, [](auto&, auto&) { return false; });
  };
  if (ground.specified) {
    const auto is_sound = [&](const Cell& cell, const Form& form) {
      return is_never_zero(cell, form, budget);
    };
    const auto vanished = any_cell(!support(reference.total));
    if (const auto cell =
            vanished ? vanished : unsettled_cell(given * reference.total, whole, is_sound)) {
      throw Rejection("a denominator that is never zero on " + to_string(*cell),
                      to_string(reference.total.form_at(corner(*cell))));
    }
  }
  if (const auto cell = any_cell(support(model.total) - support(reference.total))) {
    throw Rejection("inputs that are possible on both sides or on neither", to_string(*cell));
  }
  const Function gap = given * (model.weight * reference.total - reference.weight * model.total);
  const auto cancels = [&](const Cell& cell, const Form& form) {
    return vanishes_on(cell, form, *weighing.space);
  };
  if (const auto cell = unsettled_cell(gap, whole, cancels)) {
    throw Rejection("equal probabilities on " + to_string(*cell),
                    "cross products that differ by " + to_string(gap.form_at(corner(*cell))));
  }
  return {};
}

void require_difference(const Step& step, const Comparison& comparison, Budget& budget) {
  const Comparison ground = with_ground_laws(comparison, {}, budget);
  const Weighing weighing = weighing_with_ground_children(ground.problem, budget);
  if (step.axes != weighing.axis_names) {
    throw Rejection(fmt::format("the axes {}", fmt::join(weighing.axis_names, "; ")),
                    fmt::format("{}", fmt::join(step.axes, "; ")));
  }
  require_world(step.counts, weighing);
  const auto at_world = [&](Function log_u, Function possible) {
    return share_at(share_of(log_u, possible, weighing.given), step.counts);
  };
  const std::optional<Real> model = at_world(weighing.log_u, weighing.possible);
  const std::optional<Real> reference =
      ground.specified ? specified_at(ground.laws, weighing, step.counts)
                       : at_world(weighing.log_reference, weighing.possible_reference);
  if (model && reference ? is_zero(*model - *reference) != Answer::no : !model && !reference) {
    throw Rejection("probabilities that are proved to differ",
                    model ? to_string(*model) + " and " + to_string(*reference) : "neither");
  }
}

}  // namespace aggcheck::proofs
