// A family's formulas for one value of the child's arguments, as a small problem of its own.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "engine/verdicts/describing/families.hpp"

namespace aggcheck::describing {

/// The variable that stands for the child's argument at a place. No formula has it.
[[nodiscard]] Term argument_variable(DomainId domain, std::size_t place);
/// The variable that stands for a counted individual. No formula has it either.
[[nodiscard]] Term counted_variable(DomainId domain);

struct Instance {
  /// What a predicate of `problem` says, over the question's predicates.
  struct Meaning {
    Node formula;
    std::vector<Term> parameters;
  };

  Problem problem;
  /// In `problem`. Its arguments are those at the `tied` places.
  PredicateId child;
  /// The places of the child at which the formulas do not fall apart into one copy for each member.
  std::vector<std::size_t> tied;
  FormulaGraph graph;
  std::vector<Meaning> meanings;
  /// The members that `name_arguments` added, with the variables that they stand for.
  std::map<Term, Term> generic;
  /// If the verdict has made one, it stands in for the factors of `problem`.
  std::shared_ptr<const Analysis> analysis;
};

[[nodiscard]] Instance instance_of(const Problem& whole, const Family& family, Budget& budget);

/// The problem that the verdict analysed, if it can serve as the child's instance as it stands.
[[nodiscard]] std::optional<Instance> analysed_instance(const Outcome& outcome, PredicateId child);

/// Names a new member for each tied place that has an open population.
void name_arguments(Instance& instance, const Relation& child);

/// The feature in `instance.graph`, with `counted_variable` for its unnamed individual.
[[nodiscard]] Node meaning_of(Instance& instance, const Feature& feature, Budget& budget);

/// That `counted_variable` holds none of the instance's named members.
[[nodiscard]] Node is_unnamed(Instance& instance, DomainId domain);

}  // namespace aggcheck::describing
