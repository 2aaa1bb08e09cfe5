// The ordinary check is asked about values, at first about none. If it proves them, they are a
// solution. If it refutes them, the refutation gives equations that any solution with these values
// must meet, and their solutions are asked about in turn. Each round fixes one more parameter, and
// no solution is lost on the way unless a case is recorded as unsolved.
#include "engine/verdicts/solving/unknown_weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/algebra/affordable.hpp"
#include "engine/algebra/solving/solver.hpp"
#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/verdict.hpp"
#include "engine/verdicts/solving/necessary.hpp"
#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/size_symbols.hpp"
#include "formulas/reading/reader.hpp"
#include "formulas/syntax/size_names.hpp"

namespace aggcheck {
namespace {

using algebra::System;

constexpr std::uint64_t steps_for_solving = 3 * Budget::default_steps;
constexpr std::uint64_t steps_per_system = Budget::default_steps / 3;
constexpr std::uint64_t steps_per_posed_formula = 1000;
constexpr std::uint64_t steps_per_candidate = 100'000;

std::vector<Parameter> declared_parameters(const PosedQuestion& posed) {
  std::vector<Parameter> all;
  for (const Model& model : posed.models) {
    all.insert(all.end(), model.parameters.begin(), model.parameters.end());
  }
  return all;
}

void require_unknown(const std::string& name, const PosedQuestion& posed) {
  if (posed.question.settings.contains(name)) {
    throw InputError({.message = fmt::format("--solve {}: --set has given it a value", name),
                      .hint = "leave it out of one of the two flags"});
  }
  std::set<std::string> names;
  for (const Parameter& parameter : declared_parameters(posed)) {
    names.insert(parameter.name);
  }
  if (!names.contains(name)) {
    throw InputError(
        {.message = fmt::format("--solve {}: there is no such parameter", name),
         .hint = names.empty()
                     ? fmt::format("declare it with '#param {}', and use it as a weight", name)
                     : fmt::format("the parameters are {}", fmt::join(names, ", "))});
  }
}

/// Where the settings and the weights are defined, as far as that is the same at all sizes.
algebra::Conditions domain_of_weights(const PosedQuestion& posed) {
  const numbers::Bindings& bindings = posed.weights.bindings();
  algebra::Conditions conditions =
      algebra::settings_are_valid(posed.question.settings, declared_parameters(posed), bindings);
  for (const Model& model : posed.models) {
    for (const Statement& statement : model.statements) {
      if (statement.weight && sized_domains(*statement.weight).empty()) {
        for (const auto& condition : numbers::evaluate(*statement.weight, bindings).conditions) {
          algebra::add_unless_known(conditions, condition);
        }
      }
    }
  }
  return conditions;
}

/// A weight that depends on a size may be log(0), which makes a hard formula. The equations are for
/// finite weights, and say nothing of the values at which that happens.
bool may_turn_hard(const PosedQuestion& posed) {
  const auto is_doubtful = [&](const Statement& statement) {
    if (!statement.weight || sized_domains(*statement.weight).empty()) {
      return false;
    }
    try {
      const numbers::Evaluation own =
          numbers::evaluate(*statement.weight, posed.weights.bindings());
      return symbols_in(own.value).size() > size_symbols(own.value).size() &&
             !(own.conditions.empty() && posed.small_sizes.empty());
    } catch (const InputError&) {
      // It is log(0) at all large sizes already.
      return true;
    }
  };
  return std::ranges::any_of(posed.models[0].statements, is_doubtful);
}

/// Whether it is proved that the solution holds all the values that a question leaves open.
bool covers(const WeightSolution& solution, const PosedQuestion& posed) {
  const numbers::Bindings& bindings = posed.weights.bindings();
  std::optional<algebra::Conditions> known;
  algebra::SignFinder finder;
  Budget budget(numbers::attempt_steps);
  const auto is_met = [&](const numbers::Condition& condition) {
    known = known ? known : domain_of_weights(posed);
    return condition.is_met_by(finder.signs(condition.operand, *known, budget));
  };
  const auto agrees = [&](const WeightValues::value_type& setting) {
    const numbers::Evaluation own =
        numbers::evaluate(read_expression({.text = setting.second}), bindings);
    return is_zero(own.value - bindings.at(setting.first)) == Answer::yes &&
           std::ranges::all_of(own.conditions, is_met);
  };
  try {
    return numbers::attempt(false, [&] { return std::ranges::all_of(solution.values, agrees); });
  } catch (const InputError&) {
    return false;
  }
}

class WeightSearch {
 public:
  WeightSearch(const PosedQuestion& posed, const std::vector<std::string>& unknowns, Budget& budget)
      : original_(posed), parameters_(declared_parameters(posed)), budget_(budget) {
    result_.unknowns = unknowns;
  }

  SolvedWeights run() && {
    if (may_turn_hard(original_)) {
      result_.unsolved.push_back(
          {.reason = "a weight that depends on a size may be log(0) for some values"});
    }
    offer({});
    while (!waiting_.empty()) {
      const WeightValues values = waiting_.extract(waiting_.begin()).value().values;
      try {
        examine(values);
      } catch (const InputError& error) {
        result_.unsolved.push_back({values, error.diagnostic().message});
      } catch (const BudgetExceeded& limit) {
        result_.unsolved.push_back({values, limit.what()});
      }
    }
    return std::move(result_);
  }

 private:
  /// The most general values come first, so that they can cover the others.
  struct Candidate {
    bool special = false;
    std::size_t fixed = 0;
    WeightValues values;

    friend auto operator<=>(const Candidate&, const Candidate&) = default;
  };

  [[nodiscard]] bool is_special(const WeightValues& values) const {
    return std::ranges::any_of(values, [&](const WeightValues::value_type& value) {
      return std::ranges::count(result_.unknowns, value.first) == 0;
    });
  }

  void offer(const WeightValues& values) {
    if (seen_.insert(values).second) {
      waiting_.insert({is_special(values), values.size(), values});
    }
  }

  void examine(const WeightValues& values) {
    budget_.spend(steps_per_candidate +
                  steps_per_posed_formula * original_.models[0].statements.size());
    Question question = original_.question;
    question.settings.insert(values.begin(), values.end());
    PosedQuestion posed = pose(std::move(question), original_.models);
    posed.specification.clear();
    const auto has_it = [&](const WeightSolution& solution) { return covers(solution, posed); };
    if (std::ranges::any_of(result_.solutions, has_it) ||
        std::ranges::any_of(result_.special, has_it)) {
      return;
    }
    Budget share = budget_.share(Budget::default_steps);
    const Outcome outcome = judge(posed, share).outcome;
    if (outcome.holds == Answer::undecided) {
      result_.unsolved.push_back({values, "the check is undecided: " + outcome.obstacle.reason});
    } else if (outcome.holds == Answer::yes) {
      (is_special(values) ? result_.special : result_.solutions)
          .push_back({values, posed.weights.bindings(), domain_of_weights(posed)});
    } else {
      if (values.empty()) {
        result_.counterexample = counterexample_of(outcome.proof.value(), posed.weights);
      }
      refine(values, posed, witness_of(outcome.proof.value()));
    }
  }

  // No finite weight makes an impossible world possible.
  void refine(const WeightValues& values, const PosedQuestion& posed, const Step& witness) {
    if (witness.analysis->violation.value().fault != Fault::side_effect ||
        !weights_have_parameters(witness.problem)) {
      return;
    }
    System start{.conditions = domain_of_weights(posed)};
    for (const auto& [name, text] : values) {
      start.values.emplace(name, posed.weights.bindings().at(name));
    }
    if (witness.rule == Step::Rule::witness) {
      refine(values, start, *witness.analysis);
      return;
    }
    // A wide model's refutation knows g in two worlds only, and a plain number there may be
    // rounded.
    if (const Real gap = gap_between_witnesses(*witness.analysis); gap.has_parameters()) {
      std::vector<System> open;
      follow(start, {gap}, values, open);
      if (open.empty()) {
        return;
      }
    }
    const Outcome whole = attempt(witness.problem, budget_, witness.closed);
    if (whole.holds == Answer::no) {
      refine(values, posed, whole.proof.value());
    } else {
      result_.unsolved.push_back({values, "the model is too wide to write its equations out"});
    }
  }

  void refine(const WeightValues& values, const System& start, const Analysis& analysis) {
    const auto ways = if_affordable(budget_, steps_per_system / 4, [&](Budget& share) {
                        return equal_at_large_sizes(analysis, share);
                      }).value_or(std::nullopt);
    std::vector<System> open;
    for (const Equations& equations : ways.value_or(std::vector<Equations>())) {
      follow(start, equations, values, open);
    }
    if (!ways) {
      open.push_back(start);
    }
    for (const std::uint64_t more : {1U, 3U}) {
      if (!open.empty()) {
        const Equations equations = equal_at_small_sizes(analysis, more, budget_);
        for (const System& system : std::exchange(open, {})) {
          follow(system, equations, values, open);
        }
      }
    }
    for (const System& system : open) {
      try_zeros(system, values);
      give_up(system, values);
    }
  }

  /// An equation that cannot be solved, such as `w + exp(w) = 1`, often holds where a weight is 0.
  void try_zeros(const System& system, const WeightValues& values) {
    std::vector<System> open;
    for (const std::string& name : result_.unknowns) {
      if (!values.contains(name)) {
        follow(system, {original_.weights.bindings().at(name)}, values, open);
      }
    }
  }

  /// Offers each case of the system that fixes one more parameter, and keeps the others open. What
  /// is left of its equations will be found again from its own refutation.
  void follow(System system, const Equations& equations, const WeightValues& values,
              std::vector<System>& open) {
    system.equations.insert(system.equations.end(), equations.begin(), equations.end());
    Budget share = budget_.share(steps_per_system);
    for (System& own : algebra::solve(system, result_.unknowns, parameters_, share)) {
      if (own.values.size() == values.size()) {
        open.push_back(std::move(own));
        continue;
      }
      WeightValues narrower;
      for (const auto& [name, value] : own.values) {
        narrower.emplace(name, to_string(value));
      }
      offer(narrower);
    }
  }

  void give_up(const System& system, const WeightValues& values) {
    UnsolvedCase unsolved{values, "an equation could not be solved exactly"};
    if (!system.equations.empty()) {
      unsolved.equation = std::ranges::min(system.equations, {}, algebra::bulk);
      unsolved.roots = system.roots.value_or(std::vector<Ball>());
    }
    result_.unsolved.push_back(std::move(unsolved));
  }

  const PosedQuestion& original_;
  std::vector<Parameter> parameters_;
  Budget& budget_;
  std::set<Candidate> waiting_;
  std::set<WeightValues> seen_;
  SolvedWeights result_;
};

}  // namespace

Answer SolvedWeights::exist() const {
  if (!solutions.empty()) {
    return Answer::yes;
  }
  return complete() ? Answer::no : Answer::undecided;
}

SolvedWeights solve_weights(const PosedQuestion& posed, const std::vector<std::string>& unknowns,
                            const Budget& budget) {
  for (const std::string& name : unknowns) {
    require_unknown(name, posed);
  }
  Budget clock = budget.deadline_only();
  Budget share = clock.share(steps_for_solving);
  return WeightSearch(posed, unknowns, share).run();
}

}  // namespace aggcheck
