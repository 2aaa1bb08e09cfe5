// The syntax tree of a formula, with every name resolved.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace aggcheck {

using NameSet = std::set<std::string, std::less<>>;

/// A variable or a constant, with the domain that the reader inferred for it.
struct Argument {
  std::string name;
  std::string domain;
  bool constant = false;

  friend bool operator==(const Argument&, const Argument&) = default;
};

struct Formula {
  enum class Kind {
    truth,
    falsity,
    atom,         ///< `predicate` of `arguments`
    equality,     ///< two `arguments`; `x != y` is the negation of one
    negation,     ///< one operand
    conjunction,  ///< two or more operands
    disjunction,  ///< two or more operands
    implication,  ///< two operands
    equivalence,  ///< two operands
    // A quantifier binds its one argument in its one operand. The last three count to `bound`.
    exists,
    forall,
    at_least,
    at_most,
    exactly,
  };

  Kind kind = Kind::truth;
  std::string predicate;
  std::vector<Argument> arguments;
  std::vector<Formula> operands;
  std::uint64_t bound = 0;
  /// The quantifier skips the individuals in scope: those held by the whole formula's free
  /// variables, by enclosing bound variables (shadowed ones too) and by the formula's constants.
  bool other = false;
};

[[nodiscard]] bool is_quantifier(Formula::Kind kind);

/// The free variables, in the order of their first occurrence.
[[nodiscard]] std::vector<Argument> free_variables(const Formula& formula);

/// The constants, in the order of their first occurrence.
[[nodiscard]] std::vector<Argument> named_constants(const Formula& formula);

void add_predicate_names(const Formula& formula, NameSet& names);

/// Those of the constants and of the variables, free or bound.
void add_argument_names(const Formula& formula, NameSet& names);

/// Whether one of its quantifiers is marked `other`.
[[nodiscard]] bool skips_individuals(const Formula& formula);

}  // namespace aggcheck
