// The syntax tree of a model file, with every name resolved.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formulas/syntax/diagnostic.hpp"
#include "formulas/syntax/expression.hpp"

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

/// One line of a model.
struct Statement {
  /// Absent for a hard formula. `-inf f` is read as the hard formula `!f`.
  std::optional<Expression> weight;
  Formula formula;
  Span span;
};

struct Domain {
  std::string name;
  /// The members that a declaration lists.
  std::vector<std::string> constants;
  Span span;
};

struct Predicate {
  /// How many values an argument takes for each choice of the others: `grade!` is exactly one.
  enum class Values { any, exactly_one, at_most_one };

  struct Slot {
    std::string domain;
    Values values = Values::any;

    friend bool operator==(const Slot&, const Slot&) = default;
  };

  std::string name;
  std::vector<Slot> slots;
  /// The declaration, or the first use where there is none.
  Span span;
};

/// The domain of undeclared predicates and loose variables when the file names no other.
inline constexpr const char* implicit_domain = "individual";

struct Model {
  /// Every domain and predicate that the file declares or uses, in order of appearance.
  std::vector<Domain> domains;
  std::vector<Predicate> predicates;
  std::vector<Parameter> parameters;
  std::vector<Statement> statements;
  std::vector<std::string> children;  ///< from `#child`
  std::vector<std::string> hidden;    ///< from `#hidden`
  std::vector<std::string> fixed;     ///< from `#fixed`: domains with just their listed members
  /// `#distinct`: a formula's free variables differ from each other and from its constants.
  bool distinct = false;
  /// Readings that the user should know about, such as how `a => b => c` was grouped.
  std::vector<Diagnostic> notes;
  /// The grammar that the text was read in, as `--dialect` names it.
  std::string dialect = "native";
  /// The same with its variant, which a rewritten file uses again; see Dialect::grammar.
  std::string grammar = "native";
};

/// Null when there is none of that name.
[[nodiscard]] const Predicate* find_predicate(const Model& model, const std::string& name);
[[nodiscard]] const Domain* find_domain(const Model& model, const std::string& name);

/// The first predicate with the fewest places among those that have one for the domain, or among
/// all without a domain. Null when there is none.
[[nodiscard]] const Predicate* narrowest_predicate(const Model& model,
                                                   const std::optional<std::string>& domain);

}  // namespace aggcheck
