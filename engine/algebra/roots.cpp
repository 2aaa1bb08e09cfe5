// The solver finds the roots where it can, and then knows that there are no others. What it leaves
// open is sampled on a grid.
#include "engine/algebra/roots.hpp"

#include <algorithm>
#include <set>

#include "engine/algebra/root_grid.hpp"
#include "engine/algebra/solving/solver.hpp"
#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/sampling.hpp"
#include "formulas/numbers/size_symbols.hpp"

namespace aggcheck {
namespace {

/// A root in terms of other parameters comes last.
bool comes_before(const ExactOrBall& left, const ExactOrBall& right) {
  if (!left.ball || !right.ball) {
    return left.ball && !right.ball;
  }
  return (*left.ball - *right.ball).sign() == -1;
}

class RootFinder {
 public:
  RootFinder(const Equation& equation, Budget& budget)
      : equation_(equation),
        unknown_(equation.bindings.at(equation.unknown)),
        probe_(equation, budget),
        budget_(budget) {}

  Roots run() && {
    const bool complete = add_exact_roots() || add_sampled_roots();
    std::ranges::stable_sort(found_, comes_before);
    if (!found_.empty()) {
      return {.exist = Answer::yes, .complete = complete, .values = std::move(found_)};
    }
    return complete ? Roots{.exist = Answer::no, .complete = true, .out_of_range = linear_root()}
                    : Roots();
  }

 private:
  std::vector<algebra::System> solved(std::vector<Real> equations, algebra::Conditions conditions) {
    Budget share = budget_.share(Budget::default_steps / 4);
    return algebra::solve({std::move(equations), std::move(conditions)}, {equation_.unknown},
                          equation_.parameters, share);
  }

  /// The value of the unknown, if the system is solved and says no more than that.
  [[nodiscard]] std::optional<Real> sole_value(const algebra::System& system) const {
    const bool is_plain = system.equations.empty() && system.values.size() == 1;
    return is_plain && system.values.contains(equation_.unknown)
               ? std::optional(system.values.begin()->second)
               : std::nullopt;
  }

  void add(const ExactOrBall& root) {
    if (std::ranges::all_of(found_,
                            [&](const auto& own) { return are_equal(own, root) == Answer::no; })) {
      found_.push_back(root);
    }
  }

  /// False if there may be others.
  bool add_exact_roots() {
    algebra::Conditions domain = probe_.conditions();
    bool complete = true;
    if (equation_.formula_at) {
      const std::optional<numbers::Evaluation> own =
          algebra::evaluated(probe_.written(), equation_.bindings);
      if (!own) {
        return false;
      }
      // The symbol may leave out a zero that the declared range has.
      complete = numbers::possible_signs(unknown_).zero || add_if_root(0);
      for (const numbers::Condition& condition : own->conditions) {
        complete = add_roots_outside(condition, domain) && complete;
        domain.push_back(condition);
      }
    }
    for (const algebra::System& system : solved({equation_.formula}, domain)) {
      complete = add_roots_of(system) && complete;
    }
    return complete;
  }

  /// Looks at the points of the domain at which the formula is undefined for this reason.
  bool add_roots_outside(const numbers::Condition& condition, const algebra::Conditions& domain) {
    algebra::Conditions below = domain;
    below.push_back(algebra::positive(-condition.operand));
    bool complete = condition.allowed().negative || solved({}, below).empty();
    if (!condition.allowed().zero) {
      for (const algebra::System& system : solved({condition.operand}, domain)) {
        const std::optional<Real> value = sole_value(system);
        const std::optional<Rational> point = value ? value->rational() : std::nullopt;
        complete = point && add_if_root(*point) && complete;
      }
    }
    return complete;
  }

  /// False if it stays open whether the point is a root.
  bool add_if_root(const Rational& point) {
    if (probe_.in_domain(probe_.with_unknown(point)) == Answer::no) {
      return true;
    }
    const std::optional<int> side = probe_.sign_at(point);
    const std::optional<ExactOrBall> root = side == 0 ? probe_.as_root(point) : std::nullopt;
    if (root) {
      add(*root);
    }
    return root || side.value_or(0) != 0;
  }

  /// False unless all the points of the system are now listed.
  bool add_roots_of(const algebra::System& system) {
    if (system.roots && system.values.empty() &&
        symbols_in(system.equations[0]).contains(equation_.unknown)) {
      for (const Ball& root : *system.roots) {
        found_.push_back({.ball = root});
      }
      return true;
    }
    const std::optional<Real> value = sole_value(system);
    const auto is_open = [&](const numbers::Condition& own) {
      return !own.operand.has_parameters();
    };
    if (!value || std::ranges::any_of(system.conditions, is_open)) {
      return false;
    }
    const auto all_met_at = [&](const Valuation& sample) {
      return std::ranges::all_of(system.conditions, [&](const numbers::Condition& condition) {
        return numbers::holds_at(condition, sample);
      });
    };
    if (!std::ranges::any_of(numbers::samples_of(unknown_), all_met_at)) {
      return false;
    }
    const ExactOrBall root = amount_of(*value);
    const auto is_same = [&](const ExactOrBall& own) {
      return are_equal(own, root) == Answer::yes;
    };
    if (std::ranges::none_of(found_, is_same)) {
      found_.push_back(root);
    }
    return true;
  }

  /// True if it is proved that there is no root.
  bool add_sampled_roots() {
    try {
      algebra::RootGrid grid(probe_, boundaries(), budget_);
      std::ranges::for_each(grid.search(), [&](const ExactOrBall& root) { add(root); });
      return found_.empty() && grid.has_no_root();
    } catch (const BudgetExceeded&) {
      if (found_.empty()) {
        throw;
      }
      return false;
    }
  }

  /// The value that a linear equation would take, in or out of range.
  [[nodiscard]] std::optional<Real> linear_root() const {
    return numbers::attempt(std::optional<Real>(), [&]() -> std::optional<Real> {
      const auto view = algebra::in_one_kernel({equation_.formula}, equation_.unknown);
      if (!view || view->kernel.kind != algebra::Kernel::Kind::itself ||
          view->polynomials[0].rbegin()->first != 1) {
        return std::nullopt;
      }
      algebra::Coefficients line = view->polynomials[0];
      return is_zero(line[1]) == Answer::no ? std::optional(simplify(-line[0] / line[1]))
                                            : std::nullopt;
    });
  }

  /// A root often lies where the domain ends, and no sign is proved across such a point.
  std::set<Rational> boundaries() {
    std::set<Rational> points;
    for (const numbers::Condition& condition : probe_.conditions()) {
      for (const algebra::System& system : solved({condition.operand}, {})) {
        if (const std::optional<Real> value = sole_value(system); value && value->rational()) {
          points.insert(value->rational().value());
        }
      }
    }
    return points;
  }

  const Equation& equation_;
  Real unknown_;
  algebra::RootProbe probe_;
  std::vector<ExactOrBall> found_;
  Budget& budget_;
};

}  // namespace

Roots roots_of(const Equation& equation, Budget& budget) {
  if (is_zero(equation.formula) == Answer::yes) {
    return {.exist = Answer::yes, .every_value = true, .complete = true};
  }
  return RootFinder(equation, budget).run();
}

}  // namespace aggcheck
