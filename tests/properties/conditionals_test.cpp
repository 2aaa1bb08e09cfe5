// What a child is said to be, against its probability in the whole ground model.
#include <doctest/doctest.h>

#include <algorithm>

#include "engine/verdicts/describing/description.hpp"
#include "engine/verdicts/describing/probability.hpp"
#include "formulas/reading/reader.hpp"
#include "formulas/writing/printer.hpp"
#include "oracle/families.hpp"
#include "oracle/random.hpp"
#include "properties/comparison.hpp"

namespace aggcheck::properties {
namespace {

/// Evaluates the formulas of a description in a world of the oracle's.
class Ground {
 public:
  explicit Ground(oracle::World& world) : world_(world) {}

  /// Gives the atom's variables random individuals, apart from the named ones if it excepts any.
  bool choose(const describing::Conditional& conditional, oracle::Random& random) {
    for (const Argument& variable : free_variables(conditional.atom)) {
      const std::size_t place = population(variable.domain);
      const std::size_t first = conditional.except.empty() ? 0 : world_.naming()[place].size();
      if (first >= world_.sizes()[place]) {
        return false;
      }
      values_[variable.name] = first + random.below(world_.sizes()[place] - first);
    }
    return true;
  }

  Point parents(const describing::Conditional& conditional) {
    Point point(conditional.names.size());
    for (const auto& [axis, formula] : conditional.propositions) {
      point[axis] = holds(formula) ? 1 : 0;
    }
    for (const describing::Count& count : conditional.counts) {
      Argument counted{.name = "any", .domain = count.population};
      for (const Argument& variable : free_variables(count.formula)) {
        counted = values_.contains(variable.name) ? counted : variable;
      }
      point[count.axis] = satisfying(counted, count.formula);
    }
    return point;
  }

  bool holds(const Formula& formula) {
    using Kind = Formula::Kind;
    const std::vector<Formula>& parts = formula.operands;
    const auto part_holds = [&](const Formula& part) { return holds(part); };
    oracle::Tuple members;
    for (const Argument& argument : parts.empty() ? formula.arguments : std::vector<Argument>()) {
      members.push_back(individual(argument));
    }
    const std::size_t count =
        is_quantifier(formula.kind) ? satisfying(formula.arguments[0], parts[0]) : 0;
    switch (formula.kind) {
      case Kind::atom:
        return world_.atom(place_of(world_.vocabulary().predicates, formula.predicate), members) !=
               0;
      case Kind::equality:
        return members[0] == members[1];
      case Kind::negation:
        return !holds(parts[0]);
      case Kind::conjunction:
        return std::ranges::all_of(parts, part_holds);
      case Kind::disjunction:
        return std::ranges::any_of(parts, part_holds);
      case Kind::equivalence:
        return holds(parts[0]) == holds(parts[1]);
      case Kind::exists:
        return count > 0;
      case Kind::forall:
        return count == world_.sizes()[population(formula.arguments[0].domain)];
      case Kind::at_least:
        return count >= formula.bound;
      case Kind::at_most:
        return count <= formula.bound;
      default:
        REQUIRE((formula.kind == Kind::truth));
        return true;
    }
  }

 private:
  template <class T>
  static std::size_t place_of(const std::vector<T>& list, const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(list, name, &T::name) - list.begin());
  }

  [[nodiscard]] std::size_t population(const std::string& name) const {
    return place_of(world_.vocabulary().populations, name);
  }

  [[nodiscard]] std::size_t individual(const Argument& argument) const {
    if (!argument.constant) {
      return values_.at(argument.name);
    }
    const std::size_t place = population(argument.domain);
    const std::vector<std::size_t>& named = world_.naming()[place];
    const auto has_name = [&](std::size_t index) {
      return world_.vocabulary().populations[place].constants[index] == argument.name;
    };
    return static_cast<std::size_t>(std::ranges::find_if(named, has_name) - named.begin());
  }

  std::size_t satisfying(const Argument& variable, const Formula& body) {
    std::size_t count = 0;
    for (std::size_t member = 0; member < world_.sizes()[population(variable.domain)]; ++member) {
      values_[variable.name] = member;
      count += holds(body) ? 1U : 0U;
    }
    values_.erase(variable.name);
    return count;
  }

  oracle::World& world_;
  std::map<std::string, std::size_t> values_;
};

oracle::World random_parents(const oracle::Trial& trial, oracle::Random& random) {
  const oracle::Naming naming = oracle::naming_of(trial);
  oracle::Tuple sizes;
  for (std::size_t place = 0; place < naming.size(); ++place) {
    const std::size_t more = trial.vocabulary.populations[place].fixed ? 0 : random.below(3);
    sizes.push_back(std::max<std::size_t>(1, naming[place].size()) + more);
  }
  oracle::World world(trial.vocabulary, naming, sizes);
  for (std::size_t predicate = 0; predicate < trial.vocabulary.predicates.size(); ++predicate) {
    for (const oracle::Tuple& arguments : world.arguments(predicate)) {
      world.atom(predicate, arguments) = random.percent(50) ? 1 : 0;
    }
  }
  return world;
}

Real exact_total(const oracle::Total& total, const oracle::Trial& trial, const Weights& weights) {
  std::vector<Real> terms;
  for (const auto& [weight, times] : total) {
    const std::string text = oracle::text_of(oracle::with_settings(weight, trial.settings));
    terms.push_back(Real(Integer(times)) *
                    exp(weights.value(read_expression({.name = "weight", .text = text}))));
  }
  return sum(terms);
}

/// Sums over all added atoms, for each value that they give the child's parents. Returns how many
/// such values there were.
std::size_t check_conditional(const describing::Conditional& conditional,
                              const oracle::Trial& trial, const Weights& weights,
                              oracle::Random& random) {
  std::vector<oracle::Grounder> statements;
  for (const oracle::Model& model :
       {trial.model, trial.other, oracle::functional_constraints(trial.vocabulary)}) {
    for (const oracle::Statement& statement : model.statements) {
      statements.emplace_back(statement, model.distinct);
    }
  }
  oracle::World world = random_parents(trial, random);
  Ground ground(world);
  if (conditional.cases.empty() || !ground.choose(conditional, random)) {
    return 0;
  }
  std::map<Point, std::array<oracle::Total, 2>> totals;
  oracle::Effort steps = effort();
  try {
    oracle::Assignments(world, {oracle::Role::child, oracle::Role::hidden}, false).all([&] {
      steps.spend(20);
      if (const auto weight = oracle::weigh(statements, world, steps)) {
        ++totals[ground.parents(conditional)].at(ground.holds(conditional.atom) ? 1 : 0)[*weight];
      }
      return true;
    });
  } catch (const oracle::Exhausted&) {
    return 0;
  }
  for (const auto& [point, total] : totals) {
    const Real on = exact_total(total[1], trial, weights);
    const Real all = on + exact_total(total[0], trial, weights);
    const std::optional<Real> said = describing::probability_at(conditional, point);
    REQUIRE(said.has_value());
    CHECK_MESSAGE((is_zero(*said * all - on) == Answer::yes), to_string(conditional.atom), ": ",
                  to_string(*said), " != ", to_string(on), " / ", to_string(all));
  }
  return totals.size();
}

}  // namespace

TEST_CASE("a child has the probability that its description gives, whatever the verdict") {
  const std::uint64_t models = std::min<std::uint64_t>(model_count(), 60);
  for (const Family family :
       {oracle::one_parent, oracle::many_parents, oracle::summed_predicates, oracle::with_base,
        oracle::independent_parts, oracle::indexed_child, oracle::outside_the_fragment}) {
    std::uint64_t checked = 0;
    for (std::uint64_t seed = first_seed(); seed < first_seed() + models; ++seed) {
      const oracle::Trial trial = family(seed);
      CAPTURE(seed);
      CAPTURE(oracle::describe(trial));
      const PosedQuestion posed = pose(question_of(trial));
      Budget short_budget(Budget::default_steps / 100);
      const Outcome outcome = judge(posed, short_budget).outcome;
      Budget budget;
      oracle::Random random(seed);
      for (const describing::Conditional& conditional :
           describing::conditionals_of(posed, outcome, posed.children, 1'000'000, budget)) {
        for (int world = 0; world < 3; ++world) {
          checked += check_conditional(conditional, trial, posed.weights, random);
        }
      }
    }
    CHECK(checked >= models / 8);
  }
}

}  // namespace aggcheck::properties
