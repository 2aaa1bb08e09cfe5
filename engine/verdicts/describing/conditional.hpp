// What a child is: its probability given its parents, in the user's names.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/algebra/condition.hpp"
#include "engine/algebra/notation.hpp"
#include "engine/algebra/quotient.hpp"
#include "formulas/syntax/formula.hpp"

namespace aggcheck::describing {

/// The number of a population's members that satisfy a formula.
struct Count {
  AxisId axis = 0;
  std::string population;
  Formula formula;
  /// Where it is the only count: it is the aggregator's n0, not its n1.
  bool of_false_parents = false;
  /// The named members, which no count includes.
  std::uint64_t set_apart = 0;
  /// The counts of its population include all the other members.
  bool exhaustive = false;
};

/// A parent that is one ground formula, once the child's arguments are given.
struct Proposition {
  AxisId axis = 0;
  Formula formula;
};

struct Case {
  Box cell;
  Quotient probability;
  /// Present if the probability is the sigmoid of a polynomial.
  std::optional<Polynomial> log_odds;
};

struct UsualName {
  enum class Kind {
    constant,
    table,
    disjunction,
    conjunction,
    at_least,
    at_most,
    exactly,
    noisy_or,
    noisy_and,
    average,
    logistic,
  };

  Kind kind = Kind::constant;
  /// The threshold, the base of the power, or the default of an average.
  std::optional<Real> parameter;
  /// Of an average that is not over the whole population.
  std::optional<Formula> guard;
};

struct Conditional {
  std::string child;
  /// The child's atom. Where its values or its named members differ, each has a Conditional.
  Formula atom;
  /// Named members that the atom's variables do not stand for.
  std::vector<std::string> except;
  /// Why there are no cases, if there are none.
  std::string obstacle;

  std::vector<Count> counts;
  std::vector<Proposition> propositions;
  /// Only those of the counts are not empty.
  AxisNames names;
  /// Outside this set the formulas rule the parents out, or a population is empty.
  Condition possible;
  /// The formulas do rule out some values of the parents.
  bool partial = false;
  /// At a possible point, the first that holds it applies.
  std::vector<Case> cases;
  std::optional<UsualName> name;

  /// Added predicates that are summed out, and through which it may depend on other children.
  std::vector<std::string> shared;
  /// The child's atoms may depend on each other, given the parents.
  bool tied = false;
  /// Below these sizes a weight that depends on them is not finite, and nothing is claimed.
  std::map<std::string, std::uint64_t> least_sizes;
  /// The sizes that its weights have in place of a symbol. Nothing is claimed for others.
  std::map<std::string, std::uint64_t> only_sizes;
};

}  // namespace aggcheck::describing
