// The values of some parameters that make an addition dependent.
#pragma once

#include "engine/algebra/solving/domain.hpp"
#include "engine/verdicts/deciding/counterexample.hpp"
#include "formulas/numbers/ball.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

/// A weight for each of some parameters, as `--set` takes it, in terms of those that have none.
using WeightValues = std::map<std::string, std::string>;

/// Values with which the ordinary check has proved the addition dependent.
struct WeightSolution {
  WeightValues values;
  /// What the names stand for with these values.
  numbers::Bindings numbers;
  /// What the parameters without a value must meet for the values to be defined and in range. It is
  /// proved that they can.
  algebra::Conditions conditions;
};

/// Values among which there may be solutions that are not listed.
struct UnsolvedCase {
  WeightValues values;
  /// A sentence without a final stop.
  std::string reason;
  /// If the solver is what stopped: an equation that is left, and its roots if they are known.
  std::optional<Real> equation;
  std::vector<Ball> roots;
};

struct SolvedWeights {
  std::vector<std::string> unknowns;
  /// The unknowns without a value are free. None is found to be a part of an earlier one.
  std::vector<WeightSolution> solutions;
  /// Further solutions, which also fix a parameter that is not an unknown.
  std::vector<WeightSolution> special;
  std::vector<UnsolvedCase> unsolved;
  /// Of the model as it is, if it has one.
  std::optional<Counterexample> counterexample;

  /// Whether it is proved that `solutions` has all, whatever values the other parameters have.
  [[nodiscard]] bool complete() const { return special.empty() && unsolved.empty(); }
  /// `no` is for all values of the other parameters.
  [[nodiscard]] Answer exist() const;
};

/// Throws InputError unless the unknowns are parameters without a value. Only the deadline of the
/// budget counts; a limit leaves cases unsolved.
[[nodiscard]] SolvedWeights solve_weights(const PosedQuestion& posed,
                                          const std::vector<std::string>& unknowns,
                                          const Budget& budget);

}  // namespace aggcheck
