#include "engine/verdicts/deciding/ground_step.hpp"

#include <algorithm>
#include <set>

#include "engine/verdicts/deciding/attempt.hpp"
#include "formulas/numbers/allowance.hpp"

namespace aggcheck {
namespace {

/// A decimal such as "1.5e+4000", whose exponent may be beyond what a model may have.
Real number_spelled(const std::string& decimal) {
  const std::size_t mark = decimal.find('e');
  const long exponent = mark == std::string::npos ? 0 : std::stol(decimal.substr(mark + 1));
  return Real(parse_decimal(decimal.substr(0, mark)).value()) *
         exp(Real(Integer(exponent)) * log(Real(10)));
}

/// Rounded so that two of them differ in about twelve digits.
std::vector<Real> rounded_apart(const std::vector<Ball>& values) {
  constexpr int spare = 12;
  int digits = 1;
  while (values.size() == 2 && values[0].decimal(digits) &&
         values[0].decimal(digits) == values[1].decimal(digits)) {
    digits += 1 + digits / 8;
  }
  std::vector<Real> rounded;
  for (const Ball& value : values) {
    int shown = digits + spare;
    while (shown > 1 && !value.decimal(shown)) {
      --shown;
    }
    const std::optional<std::string> decimal = value.decimal(shown);
    if (!decimal) {
      throw BudgetExceeded("precision", "the highest precision leaves the digits of a weight open");
    }
    rounded.push_back(number_spelled(*decimal));
  }
  return rounded;
}

/// The sum over this many atoms of the factors' product in each world, and whether it is exact.
std::pair<std::vector<Real>, bool> values_of_g(const GroundFault& fault,
                                               const GroundPositions& factors, const Integer& atoms,
                                               GroundWeights& weights, Budget& budget) {
  constexpr std::uint64_t steps_for_exact_values = 600'000;
  constexpr std::size_t most_terms = 64;
  if (fault.fault == Fault::impossible) {
    return {{Real()}, true};
  }
  const Real worlds = exp(Real(atoms) * log(Real(2)));
  std::vector<Real> exact;
  try {
    Budget share = budget.share(steps_for_exact_values);
    const numbers::Allowance charged(share);
    for (const GroundWorld& world : fault.worlds) {
      exact.push_back(worlds * weights.exact_mean(factors, world, share));
    }
    if (std::max(exact.front().summands().size(), exact.back().summands().size()) <= most_terms) {
      return {std::move(exact), true};
    }
  } catch (const BudgetExceeded& limit) {
    static_cast<void>(given_up(limit));
  }
  const long precision = 2 * fault.precision;
  std::vector<Ball> balls;
  balls.reserve(fault.worlds.size());
  for (const GroundWorld& world : fault.worlds) {
    balls.push_back(enclose(worlds, precision) *
                    weights.enclosed_mean(factors, world, precision, budget));
  }
  return {rounded_apart(balls), false};
}

/// All that an analysis of the ground problem would say about these worlds, but for g.
Analysis at_worlds(const GroundFault& fault, const GroundProblem& ground,
                   const Vocabulary& vocabulary) {
  Analysis analysis{.holds = Answer::no};
  Violation violation{.fault = fault.fault, .points = std::vector<Point>(fault.worlds.size())};
  UnaryForm& form = analysis.product.form;
  form.vocabulary = vocabulary;
  form.properties.resize(vocabulary.populations.size());
  for (std::size_t atom = 0; atom < ground.atoms.size(); ++atom) {
    if (ground.atoms[atom].role == Role::summed) {
      continue;
    }
    const auto axis = static_cast<AxisId>(form.propositions.size());
    form.propositions.push_back(ground.atoms[atom]);
    analysis.product.axes.push_back(
        {.role = ground.atoms[atom].role, .group = axis, .parent = axis});
    for (std::size_t world = 0; world < fault.worlds.size(); ++world) {
      violation.points[world].push_back(fault.worlds[world][atom] ? 1 : 0);
    }
  }
  analysis.violation = std::move(violation);
  return analysis;
}

Piecewise<ClosedForm> through_points(const std::vector<Point>& points,
                                     const std::vector<Real>& values, Budget& budget) {
  if (points.size() == 1) {
    return Piecewise(ClosedForm(values[0]));
  }
  const auto axis =
      static_cast<AxisId>(std::ranges::mismatch(points[0], points[1]).in1 - points[0].begin());
  return {sum_at_least({axis}, 1, budget),
          {ClosedForm(values[points[0][axis]]), ClosedForm(values[points[1][axis]])}};
}

GroundWorlds blame_of(const GroundPositions& factors, const GroundWeights& weights,
                      const Vocabulary& vocabulary) {
  const GroundProblem& ground = weights.ground();
  GroundWorlds blame;
  std::map<std::pair<std::string_view, std::uint32_t>, Span> spans;
  for (const std::uint32_t factor : factors) {
    const Span& span = ground.factors[factor].span;
    if (ground.factors[factor].use != Factor::Use::given && span.source) {
      spans.try_emplace({span.source->name, span.offset}, span);
    }
  }
  for (const auto& [place, span] : spans) {
    blame.blamed.push_back(span);
  }
  std::set<PredicateId> summed;
  for (const std::uint32_t atom : weights.atoms_among(factors, true)) {
    summed.insert(ground.atoms[atom].predicate);
  }
  for (const PredicateId predicate : summed) {
    blame.summed.push_back(vocabulary.relations[predicate].name);
  }
  const GroundPositions shown = weights.atoms_among(factors, false);
  for (std::uint32_t atom = 0; atom < ground.atoms.size(); ++atom) {
    if (!weights.is_summed(atom)) {
      blame.shown.push_back(std::ranges::binary_search(shown, atom));
    }
  }
  return blame;
}

}  // namespace

Step ground_step(const GroundFault& fault, GroundWeights& weights, const Vocabulary& vocabulary,
                 Budget& budget) {
  const std::vector<Factor>& factors = weights.ground().factors;
  GroundPositions weighed = fault.factors;
  std::erase_if(weighed,
                [&](std::uint32_t factor) { return factors[factor].use != Factor::Use::weighed; });
  Analysis analysis = at_worlds(fault, weights.ground(), vocabulary);
  GroundWorlds worlds = blame_of(fault.factors, weights, vocabulary);
  worlds.order = weights.separating_order(budget);
  worlds.partial =
      std::ssize(weighed) < std::ranges::count(factors, Factor::Use::weighed, &Factor::use);
  const std::vector<std::uint64_t> unnamed = [&] {
    std::vector<std::uint64_t> counts;
    counts.reserve(vocabulary.populations.size());
    for (const Population& population : vocabulary.populations) {
      counts.push_back(least_size(population) - population.named.size());
    }
    return counts;
  }();
  const Integer atoms = worlds.partial ? Integer(weights.atoms_among(weighed, true).size())
                                       : untested_summed_atoms(analysis.product.form, unnamed);
  const auto [values, exact] = values_of_g(fault, weighed, atoms, weights, budget);
  worlds.exact = exact;
  analysis.g = through_points(analysis.violation->points, values, budget);
  return {.rule = Step::Rule::ground,
          .analysis = std::make_shared<const Analysis>(std::move(analysis)),
          .ground = std::make_shared<const GroundWorlds>(std::move(worlds))};
}

}  // namespace aggcheck
