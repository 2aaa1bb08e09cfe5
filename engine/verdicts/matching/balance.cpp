#include "engine/verdicts/matching/balance.hpp"

#include <algorithm>
#include <set>

#include "engine/algebra/identity.hpp"
#include "engine/pipeline/limit_analyzer/size_ties.hpp"
#include "engine/pipeline/product_form/summation.hpp"

namespace aggcheck {
namespace {

using Forms = Piecewise<ClosedForm>;

constexpr std::uint64_t steps_per_box = 100;
/// How far the points of a law without a circuit are tried.
constexpr std::uint64_t most_individuals_tried = 24;

/// Carries out a circuit on closed forms. Its counts begin at `first`.
struct FormAlgebra {
  const std::vector<Forms>& counts;
  std::size_t first;
  Budget& budget;

  static Forms number(const Real& value) { return Forms(ClosedForm(value)); }
  [[nodiscard]] Forms count(std::size_t position) const { return counts[first + position]; }

  [[nodiscard]] Forms sum(const Forms& left, const Forms& right) const {
    return sum_of<ClosedForm>({left, right}, budget);
  }

  [[nodiscard]] Forms product(const Forms& left, const Forms& right) const {
    const auto multiply = [&](const ClosedForm& one, const ClosedForm& other) {
      return aggcheck::product(one, other, budget);
    };
    return combine(left, right, multiply, budget);
  }

  [[nodiscard]] Forms exponential(const Forms& exponent) const {
    const auto raise = [](const ClosedForm& form) {
      return aggcheck::exponential(form.terms().empty() ? Polynomial()
                                                        : form.terms().at(Polynomial()));
    };
    return map_values(exponent, raise, budget);
  }
};

Forms indicator_of(const Condition& condition) {
  return {condition, {ClosedForm(), ClosedForm(Real(1))}};
}

Condition support_of(const Forms& forms, Budget& budget) {
  return where(
      forms, [](const ClosedForm& form) { return !form.terms().empty(); }, budget);
}

/// Counted from the corner of the box, its coefficients have one sign, and one is a constant term.
bool has_one_sign(const ClosedForm& form, const Box& box, Budget& budget) {
  std::set<std::optional<int>> signs;
  bool has_constant = false;
  const ClosedForm pinned = pin(form, box);
  for (const auto& [exponent, coefficient] : pinned.terms()) {
    Substitution shift;
    for (AxisId axis = 0; axis < box.size(); ++axis) {
      if (box[axis].low > 0 && coefficient.mentions(axis)) {
        shift[axis] = Polynomial::variable(axis) + Polynomial(Real(Integer(box[axis].low)));
      }
    }
    const Polynomial shifted = substitute(coefficient, shift, budget);
    for (const auto& [powers, value] : shifted.terms()) {
      signs.insert(sign(value));
      has_constant = has_constant || powers.empty();
    }
  }
  return has_constant && signs.size() == 1 && signs.begin()->value_or(0) != 0;
}

/// Boxes, by the number of individuals at their corners and then in order of arrival.
class WaitingBoxes {
 public:
  WaitingBoxes(const Axes& axes, Budget& budget) : axes_(axes), budget_(budget) {}

  void add(Box box, Diagram::Label label) {
    budget_.spend(steps_per_box + 2 * box.size());
    const std::uint64_t size = individuals(axes_, corner(box));
    boxes_.emplace(size, std::pair(std::move(box), label));
  }

  [[nodiscard]] bool empty() const { return boxes_.empty(); }
  std::pair<Box, Diagram::Label> take() {
    return std::move(boxes_.extract(boxes_.begin()).mapped());
  }

  /// Puts back all of the box but its lowest slice on the axis, which is left in `box`.
  void cut(Box& box, AxisId axis, Diagram::Label label) {
    Box rest = box;
    ++rest[axis].low;
    add(std::move(rest), label);
    box[axis].high = box[axis].low;
  }

 private:
  const Axes& axes_;
  Budget& budget_;
  std::multimap<std::uint64_t, std::pair<Box, Diagram::Label>> boxes_;
};

/// A side that the form depends on, bounded if there is one.
std::optional<AxisId> side_of(const ClosedForm& form, const Box& box, const Axes& axes) {
  std::optional<AxisId> side;
  for (AxisId axis = 0; axis < box.size(); ++axis) {
    const bool matters = form.mentions(axis) || (axes[axis].size && !box[axis].single());
    if (matters && (!side || (box[axis].bounded() && !box[*side].bounded()))) {
      side = axis;
    }
  }
  return side;
}

// A form that does not vanish may do so on a bounded side, value by value. On unbounded sides the
// identity lemma promises a point at which it does not.
Agreement is_zero_throughout(const Forms& gap, const Axes& axes, Budget& budget) {
  WaitingBoxes waiting(axes, budget);
  const auto add = [&](const Box& cell, Diagram::Label label) {
    if (!gap.value(label).terms().empty()) {
      waiting.add(cell, label);
    }
  };
  for_each_distinct_cell(gap.diagram(), axes, all_parents(axes), add, budget);
  std::optional<Point> unsettled;
  while (!waiting.empty()) {
    auto [box, label] = waiting.take();
    budget.spend(16 * gap.value(label).length());
    const ClosedForm form = pin(gap.value(label), box);
    const Answer zero = vanishes(tied(form, box, axes, budget), budget);
    if (zero == Answer::yes) {
      continue;
    }
    if (is_zero(with_sizes_at(evaluate(form, corner(box)), axes, corner(box))) == Answer::no) {
      return {.holds = Answer::no, .point = corner(box), .least = !unsettled};
    }
    const std::optional<AxisId> side = side_of(form, box, axes);
    if (side && (zero == Answer::no || box[*side].bounded())) {
      waiting.cut(box, *side, label);
      waiting.add(std::move(box), label);
    } else if (!unsettled) {
      unsettled = corner(box);
    }
  }
  return {.holds = unsettled ? Answer::undecided : Answer::yes, .point = unsettled};
}

Real value_of(const Forms& forms, const Axes& axes, const Point& point, Budget& budget) {
  budget.spend(20 * (1 + forms.at(point).length()));
  return with_sizes_at(evaluate(forms.at(point), point), axes, point);
}

bool differ(const Probabilities& found) {
  if (found.model && found.reference) {
    return is_zero(*found.model - *found.reference) == Answer::no;
  }
  return found.model || found.reference;
}

}  // namespace

Balance::Balance(const Comparison& comparison, Budget& budget)
    : specified_(comparison.specified),
      laws_(comparison.laws),
      product_{.form = unary_form(comparison.problem, budget)},
      counts_(comparison.problem.factors.size()) {
  if (has_varied_properties(product_.form)) {
    throw OutsideFragment({}, "a child's index cannot be fixed in all of its formulas");
  }
  product_.axes = axes_of(product_.form, budget);
  std::vector<Factor> of_model;
  std::vector<Factor> of_reference;
  std::map<std::size_t, std::vector<Factor>> of_counts;
  for (Factor factor : product_.form.factors) {
    const Factor::Use use = factor.use;
    factor.use = use == Factor::Use::given ? use : Factor::Use::weighed;
    std::vector<Factor>& of_side = use == Factor::Use::reference ? of_reference : of_model;
    (use == Factor::Use::counted ? of_counts[factor.count] : of_side).push_back(std::move(factor));
  }
  weigh(std::move(of_model), budget);
  given_ = product_.given;
  model_ = summed_side(budget);
  if (!specified_) {
    weigh(std::move(of_reference), budget);
    reference_ = summed_side(budget);
  }
  // A counted factor has the weight one, so the log of U is its count.
  for (auto& [position, factors] : of_counts) {
    weigh(std::move(factors), budget);
    const auto as_form = [](const std::optional<Polynomial>& count) {
      return ClosedForm(count.value());
    };
    counts_[position] = map_values(product_.log_u, as_form, budget);
  }
}

void Balance::weigh(std::vector<Factor> factors, Budget& budget) {
  product_.form.factors = std::move(factors);
  product_ = product_form(std::move(product_.form), std::move(product_.axes), budget);
}

Balance::Side Balance::summed_side(Budget& budget) const {
  const FormAlgebra algebra{counts_, 0, budget};
  const Forms weight = algebra.product(indicator_of(given_), sum_out(product_, budget));
  Forms total = weight;
  for (auto axis = static_cast<AxisId>(product_.form.propositions.size()); axis-- > 0;) {
    if (product_.axes[axis].role == Role::varied) {
      total = algebra.sum(total.restricted(axis, 0, budget), total.restricted(axis, 1, budget));
    }
  }
  return {weight, total};
}

Balance::Side Balance::specified_side(Budget& budget) const {
  Side side{FormAlgebra::number(1), FormAlgebra::number(1)};
  for (const PlacedLaw& placed : laws_) {
    const FormAlgebra algebra{counts_, placed.first, budget};
    const auto [above, below] =
        placed.law->circuit.evaluate<Forms>(placed.law->probability.value(), algebra);
    side = {algebra.product(side.weight, above), algebra.product(side.total, below)};
  }
  return side;
}

Agreement Balance::agreement(Budget& budget) const {
  if (!std::ranges::all_of(
          laws_, [](const PlacedLaw& placed) { return placed.law->probability.has_value(); })) {
    return point_by_point(budget);
  }
  const FormAlgebra algebra{counts_, 0, budget};
  const Side reference = specified_ ? specified_side(budget) : reference_;
  const Condition possible = specified_ ? always() : support_of(reference.total, budget);
  const Condition alike = aggcheck::agreement(support_of(model_.total, budget), possible, budget);
  const Forms crossed =
      combine(algebra.product(model_.weight, reference.total),
              algebra.product(reference.weight, model_.total), std::minus<>(), budget);
  // Where one side rules the inputs out, the products agree.
  const Forms gap = algebra.sum(crossed, indicator_of(negation(alike, budget)));
  const Axes& axes = product_.axes;
  Agreement found = is_zero_throughout(algebra.product(indicator_of(given_), gap), axes, budget);
  if (found.holds == Answer::no && !difference_at(*found.point, budget)) {
    return {.point = found.point};
  }
  if (found.holds == Answer::yes && specified_) {
    const auto below = only_where(given_, reference.total, budget);
    const auto check = [&](const Box& cell, Diagram::Label label) {
      if (below.value(label) && !has_one_sign(*below.value(label), cell, budget)) {
        found.holds = Answer::undecided;
      }
    };
    for_each_distinct_cell(below.diagram(), axes, all_parents(axes), check, budget);
  }
  return found;
}

std::optional<Probabilities> Balance::probabilities_at(const Point& point, Budget& budget) const {
  const auto share_of = [&](const Side& side) -> std::optional<Real> {
    if (side.total.at(point).terms().empty()) {
      return std::nullopt;
    }
    return value_of(side.weight, product_.axes, point, budget) /
           value_of(side.total, product_.axes, point, budget);
  };
  Probabilities found{share_of(model_), specified_ ? Real(1) : share_of(reference_)};
  for (const PlacedLaw& placed : laws_) {
    std::vector<Real> counts;
    counts.reserve(placed.law->counts);
    for (std::size_t count = 0; count < placed.law->counts; ++count) {
      counts.push_back(value_of(counts_[placed.first + count], product_.axes, point, budget));
    }
    const std::optional<Real> chance = probability_at(*placed.law, counts, budget);
    if (!chance) {
      return std::nullopt;
    }
    found.reference = *found.reference * *chance;
  }
  return found;
}

std::optional<Probabilities> Balance::difference_at(const Point& point, Budget& budget) const {
  const auto found = given_.at(point) == 1 ? probabilities_at(point, budget) : std::nullopt;
  return found && differ(*found) ? found : std::nullopt;
}

Agreement Balance::point_by_point(Budget& budget) const {
  // Label 0 stays with the points that the given formulas rule out.
  Diagram cells = given_;
  const auto refine = [&](const Forms& forms) {
    Diagram::Label labels = 0;
    const auto next = [&](Diagram::Label cell, Diagram::Label) { return cell == 0 ? 0 : ++labels; };
    cells = overlay(cells, forms.diagram(), next, budget);
  };
  refine(model_.weight);
  refine(model_.total);
  std::ranges::for_each(counts_, refine);
  const Axes& axes = product_.axes;
  WaitingBoxes waiting(axes, budget);
  const auto add = [&](const Box& cell, Diagram::Label label) {
    if (label != 0) {
      waiting.add(cell, label);
    }
  };
  for_each_distinct_cell(cells, axes, all_parents(axes), add, budget);
  std::optional<Point> unsettled;
  Point point;
  try {
    while (!waiting.empty()) {
      auto [box, label] = waiting.take();
      point = corner(box);
      if (individuals(axes, point) > most_individuals_tried) {
        return {.point = unsettled.value_or(point)};
      }
      const std::optional<Probabilities> found = probabilities_at(point, budget);
      const Answer same =
          found && found->model ? is_zero(*found->model - *found->reference) : Answer::undecided;
      if (found && same != Answer::yes && differ(*found)) {
        return {.holds = Answer::no, .point = point, .least = !unsettled};
      }
      if (same != Answer::yes && !unsettled) {
        unsettled = point;
      }
      for (AxisId axis = 0; axis < axes.size(); ++axis) {
        if (axes[axis].domain && !box[axis].single()) {
          waiting.cut(box, axis, label);
        }
      }
    }
  } catch (const BudgetExceeded& limit) {
    if (limit.is_timeout()) {
      throw;
    }
    return {.point = unsettled.value_or(point)};
  }
  return {.point = unsettled};
}

}  // namespace aggcheck
