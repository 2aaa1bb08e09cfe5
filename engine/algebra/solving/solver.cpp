// Each step replaces a system by cases that together have the same points. A case is dropped only
// when it is proved to have none. Whatever a step divides by, or takes the log or the root of,
// becomes a condition, and the points at which a divisor vanishes become a case of their own.
#include "engine/algebra/solving/solver.hpp"

#include <algorithm>
#include <numeric>

#include "engine/algebra/affordable.hpp"
#include "engine/algebra/solving/real_roots.hpp"
#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/cancellation.hpp"
#include "formulas/numbers/size_symbols.hpp"

namespace aggcheck::algebra {
namespace {

using Systems = std::vector<System>;
/// Nothing where a step does not apply.
using Successors = std::optional<Systems>;
/// Cases, each with the value that something has there.
using Valued = std::vector<std::pair<System, Real>>;

constexpr std::uint64_t steps_per_move = Budget::default_steps / 6;
constexpr std::uint64_t least_steps_per_move = 2000;
/// Two unknowns can be peeled in turn without end.
constexpr std::size_t spare_moves = 60;

/// Which equations are solved outright, from the best to the worst.
enum class Ease {
  sure,     ///< linear in a kernel, with no condition on the result
  linear,   ///< linear in a kernel
  radical,  ///< linear or quadratic in a power of a kernel
};

System with_equations(System system, const std::vector<Real>& more) {
  system.equations.insert(system.equations.begin(), more.begin(), more.end());
  return system;
}

System without_equation(System system, std::size_t index) {
  system.equations.erase(system.equations.begin() + static_cast<std::ptrdiff_t>(index));
  return system;
}

Real coefficient_at(const Coefficients& polynomial, long degree) {
  return polynomial.contains(degree) ? polynomial.at(degree) : Real();
}

Coefficients without_lead(Coefficients polynomial) {
  polynomial.erase(std::prev(polynomial.end()));
  return polynomial;
}

/// What is left of the dividend, times a power of the divisor's leading coefficient.
Coefficients pseudo_remainder(Coefficients dividend, const Coefficients& divisor) {
  const auto& [degree, lead] = *divisor.rbegin();
  while (!dividend.empty() && dividend.rbegin()->first >= degree) {
    const auto [top, multiple] = *dividend.rbegin();
    dividend.erase(top);
    for (auto& [own, coefficient] : dividend) {
      coefficient = coefficient * lead;
    }
    for (const auto& [own, coefficient] : without_lead(divisor)) {
      Real& target = dividend[own + top - degree];
      target = target - multiple * coefficient;
    }
    std::erase_if(dividend, [](const auto& entry) { return entry.second == Real(); });
  }
  return dividend;
}

/// One step on one system.
class Move {
 public:
  Move(const std::vector<std::string>& unknowns, const std::vector<Parameter>& parameters,
       SignFinder& finder, Budget& budget)
      : unknowns_(unknowns), parameters_(parameters), finder_(finder), budget_(budget) {}

  /// The system with its values put in. Nothing if it is proved to be empty.
  std::optional<System> settled(const System& system) {
    System result;
    for (numbers::Condition condition : system.conditions) {
      condition.operand = with_parameters(condition.operand, system.values);
      if (!assume(result, condition)) {
        return std::nullopt;
      }
    }
    for (const Real& equation : system.equations) {
      result.equations.push_back(with_parameters(equation, system.values));
    }
    for (const auto& [name, value] : system.values) {
      const Real own = with_parameters(value, system.values);
      result.values.emplace(name, own == value ? value : simplify(own));
    }
    return result;
  }

  /// It shortens the system's equations even where it gives nothing.
  Successors from(System& system) {
    std::vector<Real>& equations = system.equations;
    std::ranges::stable_sort(equations, {}, bulk);
    for (std::size_t index = 0; index < equations.size();) {
      const std::optional<std::vector<Real>> factors = vanishing_factors(system, equations[index]);
      if (!factors) {
        system = without_equation(std::move(system), index);
        continue;
      }
      if (factors->size() != 1) {
        return one_of(without_equation(system, index), *factors);
      }
      equations[index] = factors->front();
      for (const Ease ease : {Ease::sure, Ease::linear}) {
        if (Successors next = by_isolating(system, index, ease)) {
          return next;
        }
      }
      if (const std::optional<Real> product = without_logs(equations[index])) {
        return Systems{with_equations(without_equation(system, index), {*product})};
      }
      ++index;
    }
    return from_nonlinear(system);
  }

 private:
  // Roots make all that follows opaque, so elimination comes first.
  Successors from_nonlinear(System& system) {
    const std::vector<Real>& equations = system.equations;
    Successors next;
    for (std::size_t second = 1; second < equations.size(); ++second) {
      for (std::size_t first = 0; first < second && !next; ++first) {
        next = by_dividing(system, first, second);
      }
    }
    for (std::size_t index = 0; index < equations.size() && !next; ++index) {
      next = by_isolating(system, index, Ease::radical);
    }
    for (std::size_t index = 0; index < equations.size() && !next; ++index) {
      next = by_squaring(system, index);
    }
    for (std::size_t index = 0; index < equations.size() && !next; ++index) {
      next = by_enclosing(system, index);
    }
    return next;
  }

  numbers::Signs signs(const System& system, const Real& value) {
    return finder_.signs(value, system.conditions, budget_);
  }

  /// False if no point of the system meets the condition.
  bool assume(System& system, const numbers::Condition& condition) {
    const numbers::Signs possible = signs(system, condition.operand);
    if (!condition.is_met_by(possible)) {
      system.conditions.push_back(condition);
    }
    return (possible & condition.allowed()) != numbers::Signs{};
  }

  /// The factors that may be zero, shortest first. Nothing if the equation holds throughout.
  std::optional<std::vector<Real>> vanishing_factors(const System& system, const Real& equation) {
    if (is_zero(equation) == Answer::yes) {
      return std::nullopt;
    }
    const Factorisation& whole = finder_.factors(equation, budget_);
    std::vector<Real> factors;
    for (const auto& [base, exponent] : whole.powers) {
      if (exponent > 0 && finder_.signs_of_factor(base, system.conditions, budget_).zero &&
          (base.has_parameters() || is_zero(base) != Answer::no)) {
        factors.push_back(base);
      }
    }
    std::ranges::stable_sort(factors, {}, bulk);
    return whole.sign == 0 ? std::nullopt : std::optional(std::move(factors));
  }

  Systems one_of(System system, const std::vector<Real>& factors) {
    Systems cases;
    for (const Real& factor : factors) {
      cases.push_back(with_equations(system, {factor}));
      if (!assume(system, not_zero(factor))) {
        break;
      }
    }
    return cases;
  }

  /// The parameters that an equation may be solved for, the preferred one first.
  [[nodiscard]] std::vector<std::string> targets_in(const Real& equation) const {
    const std::map<std::string, Real> symbols = symbols_in(equation);
    std::vector<std::string> names;
    std::copy_if(unknowns_.rbegin(), unknowns_.rend(), std::back_inserter(names),
                 [&](const std::string& name) { return symbols.contains(name); });
    if (names.empty()) {
      std::transform(symbols.rbegin(), symbols.rend(), std::back_inserter(names),
                     [](const auto& symbol) { return symbol.first; });
    }
    return names;
  }

  Successors by_isolating(const System& system, std::size_t index, Ease ease) {
    const System rest = without_equation(system, index);
    for (const std::string& name : targets_in(system.equations[index])) {
      if (Successors next = isolated(rest, system.equations[index], name, ease)) {
        return next;
      }
    }
    return std::nullopt;
  }

  /// Where the leading coefficient of a polynomial that is zero may vanish, that case.
  void add_degenerate(Systems& cases, const System& rest, const Coefficients& polynomial,
                      const Kernel& kernel) {
    const Real& lead = polynomial.rbegin()->second;
    if (signs(rest, lead).zero) {
      cases.push_back(
          with_equations(rest, {lead, value_at(without_lead(polynomial), kernel.value)}));
    }
  }

  Successors isolated(const System& rest, const Real& equation, const std::string& name,
                      Ease ease) {
    const std::optional<KernelPolynomials> view = in_one_kernel({equation}, name);
    if (!view) {
      return std::nullopt;
    }
    const Coefficients& polynomial = view->polynomials[0];
    const auto& [degree, lead] = *polynomial.rbegin();
    long step = 0;
    for (const auto& entry : polynomial) {
      step = std::gcd(step, entry.first);
    }
    if (degree > (ease == Ease::radical ? 2 * step : 1) ||
        (ease == Ease::sure && !is_sure(rest, polynomial, view->kernel))) {
      return std::nullopt;
    }
    Systems cases;
    if (System proper = rest; assume(proper, not_zero(lead))) {
      for (const auto& [system, raised] : low_degree_roots(proper, polynomial, step)) {
        for (const auto& [own, value] : real_roots_of(system, raised, step)) {
          const Successors next = with_kernel_at(own, view->kernel, value, name);
          if (!next) {
            return std::nullopt;
          }
          cases.insert(cases.end(), next->begin(), next->end());
        }
      }
    }
    add_degenerate(cases, rest, polynomial, view->kernel);
    return cases;
  }

  bool is_sure(const System& system, const Coefficients& line, const Kernel& kernel) {
    const int slope = signs(system, line.at(1)).single().value_or(0);
    return slope != 0 && (kernel.kind == Kernel::Kind::itself ||
                          signs(system, coefficient_at(line, 0)).single() == -slope);
  }

  /// Of a polynomial that is linear or quadratic in the power `step`, and whose lead is not zero.
  Valued low_degree_roots(System system, const Coefficients& polynomial, long step) {
    const Real constant = coefficient_at(polynomial, 0);
    const Real slope = coefficient_at(polynomial, step);
    if (!polynomial.contains(2 * step)) {
      return {{system, -constant / slope}};
    }
    const Real twice = 2 * polynomial.at(2 * step);
    const Real discriminant = slope * slope - 2 * twice * constant;
    if (!signs(system, discriminant).positive) {
      return {{with_equations(system, {discriminant}), -slope / twice}};
    }
    assume(system, not_negative(discriminant));
    const Real root = sqrt(discriminant);
    return {{system, (-slope - root) / twice}, {system, (root - slope) / twice}};
  }

  /// The real numbers whose power `degree` is `raised`.
  Valued real_roots_of(const System& system, const Real& raised, long degree) {
    if (degree == 1) {
      return {{system, raised}};
    }
    Valued roots;
    for (const int side : {-1, 1}) {
      const Real size = degree % 2 == 0 ? raised : side * raised;
      if (System own = system; assume(own, positive(size))) {
        roots.emplace_back(own, side * exp(log(size) / Rational(degree)));
      }
    }
    if (signs(system, raised).zero) {
      roots.emplace_back(with_equations(system, {raised}), Real());
    }
    return roots;
  }

  Successors with_kernel_at(System system, const Kernel& kernel, const Real& value,
                            const std::string& name) {
    using Kind = Kernel::Kind;
    if (kernel.kind == Kind::itself) {
      return with_value(std::move(system), name, simplify(value));
    }
    if ((kernel.kind == Kind::exp && !assume(system, positive(value))) ||
        (kernel.kind == Kind::root && !assume(system, not_negative(value)))) {
      return Systems();
    }
    const Real inner = kernel.argument - (kernel.kind == Kind::exp   ? log(value)
                                          : kernel.kind == Kind::log ? exp(value)
                                                                     : value * value);
    if (Successors next = isolated(system, inner, name, Ease::linear)) {
      return next;
    }
    const std::optional<Real> left = has_logs(kernel.argument) ? without_logs(inner) : inner;
    return left ? Successors(Systems{with_equations(std::move(system), {*left})}) : std::nullopt;
  }

  // The conditions that make the value defined go first, then its range, and then those on it.
  Systems with_value(System system, const std::string& name, const Real& value) {
    const Conditions range = in_range(name, value, parameters_);
    const auto lacks_name = [&](const numbers::Condition& own) {
      return !symbols_in(own.operand).contains(name);
    };
    Conditions& all = system.conditions;
    all.insert(std::stable_partition(all.begin(), all.end(), lacks_name), range.begin(),
               range.end());
    system.values.emplace(name, value);
    const std::optional<System> result = settled(system);
    return result ? Systems{*result} : Systems();
  }

  /// Lowers the degree of one of two equations in the same unknown, as Euclid's algorithm does.
  Successors by_dividing(const System& system, std::size_t first, std::size_t second) {
    const std::vector<Real> pair{system.equations[first], system.equations[second]};
    const std::vector<std::string> names = targets_in(pair[0]);
    const std::vector<std::string> others = targets_in(pair[1]);
    if (names.empty() || others.empty() || names[0] != others[0]) {
      return std::nullopt;
    }
    const std::optional<KernelPolynomials> view = in_one_kernel(pair, names[0]);
    if (!view) {
      return std::nullopt;
    }
    const std::vector<Coefficients>& both = view->polynomials;
    const std::size_t low = both[1].rbegin()->first < both[0].rbegin()->first ? 1 : 0;
    const System rest = without_equation(without_equation(system, second), first);
    Systems cases;
    if (System proper = rest; assume(proper, not_zero(both[low].rbegin()->second))) {
      const Real left = value_at(pseudo_remainder(both[1 - low], both[low]), view->kernel.value);
      cases.push_back(with_equations(std::move(proper), {pair[low], left}));
    }
    add_degenerate(cases, with_equations(rest, {pair[1 - low]}), both[low], view->kernel);
    return cases;
  }

  /// Two numbers cancel iff they have one square and not one sign.
  Successors by_squaring(const System& system, std::size_t index) {
    const Real rooted = terms_with_root(system.equations[index]);
    const Real plain = system.equations[index] - rooted;
    if (rooted == Real() || plain == Real()) {
      return std::nullopt;
    }
    System rest = without_equation(system, index);
    return assume(rest, not_negative(-plain * rooted))
               ? Systems{with_equations(rest, {plain * plain - rooted * rooted})}
               : Systems();
  }

  /// An equation in one parameter without a root ends the case.
  Successors by_enclosing(System& system, std::size_t index) {
    const Real& equation = system.equations[index];
    const std::map<std::string, Real> symbols = symbols_in(equation);
    if (symbols.size() != 1) {
      return std::nullopt;
    }
    const auto& [name, symbol] = *symbols.begin();
    Conditions conditions = in_range(name, symbol, parameters_);
    conditions.insert(conditions.end(), system.conditions.begin(), system.conditions.end());
    std::optional<std::vector<Ball>> roots = enclosed_roots(equation, name, conditions, budget_);
    if (!roots) {
      // High powers of sums are kept factored, which hides a polynomial.
      const Real expanded = numbers::cross_multiplied(equation);
      if (!in_one_kernel({equation}, name) && in_one_kernel({expanded}, name)) {
        return Systems{with_equations(without_equation(system, index), {expanded})};
      }
      return std::nullopt;
    }
    if (roots->empty()) {
      return Systems();
    }
    if (system.equations.size() == 1) {
      system.roots = std::move(roots);
    }
    return std::nullopt;
  }

  const std::vector<std::string>& unknowns_;
  const std::vector<Parameter>& parameters_;
  SignFinder& finder_;
  Budget& budget_;
};

}  // namespace

std::vector<System> solve(const System& system, const std::vector<std::string>& unknowns,
                          const std::vector<Parameter>& parameters, Budget& budget) {
  const std::size_t most_moves = spare_moves + 4 * (system.equations.size() + unknowns.size());
  SignFinder finder;
  Systems results;
  std::vector<std::pair<System, std::size_t>> waiting{{system, 0}};
  while (!waiting.empty()) {
    System current = std::move(waiting.back().first);
    const std::size_t moves = waiting.back().second;
    waiting.pop_back();
    current.roots.reset();
    Successors next;
    const auto step = [&](Budget& share) {
      share.spend(least_steps_per_move);
      const numbers::Allowance allowance(share);
      Move move(unknowns, parameters, finder, share);
      if (moves > 0) {
        next = move.from(current);
        return;
      }
      const std::optional<System> start = move.settled(current);
      next = start ? Systems{*start} : Systems();
    };
    try {
      if (moves < most_moves) {
        run_on_share(budget, steps_per_move, step);
      }
    } catch (const std::domain_error&) {
      // An operand could not be proved to be out of bounds, so the case stays open.
    }
    if (!next) {
      results.push_back(std::move(current));
      continue;
    }
    for (auto own = next->rbegin(); own != next->rend(); ++own) {
      waiting.emplace_back(std::move(*own), moves + 1);
    }
  }
  return results;
}

}  // namespace aggcheck::algebra
