// The oracle's own formula trees, and their text.
#pragma once

#include <compare>
#include <cstddef>
#include <set>
#include <string>
#include <vector>

namespace oracle {

struct Population {
  std::string name;
  /// Its variables are this letter and a digit.
  char letter = 'x';
  /// They are declared, but count only where a formula names them or the population is fixed.
  std::vector<std::string> constants;
  bool fixed = false;
};

enum class Role { parent, child, hidden };

struct Predicate {
  std::string name;
  std::vector<std::size_t> populations;
  Role role = Role::parent;
  /// The mark on its last argument: "!" for exactly one value, "?" for at most one, or none.
  std::string functional;
};

struct Vocabulary {
  std::vector<Population> populations;
  std::vector<Predicate> predicates;
};

inline constexpr std::size_t max_populations = 4;
inline constexpr std::size_t variables_per_population = 10;

struct Term {
  std::size_t population = 0;
  std::size_t index = 0;
  bool constant = false;

  friend auto operator<=>(const Term&, const Term&) = default;
};

struct Formula {
  enum class Kind {
    truth,
    atom,
    equality,
    negation,
    conjunction,
    disjunction,
    implication,
    equivalence,
    exists,
    forall,
    at_least,
    at_most,
    exactly,
  };

  Kind kind = Kind::truth;
  std::size_t predicate = 0;
  /// The arguments, or the variable of a quantifier.
  std::vector<Term> terms;
  std::vector<Formula> operands;
  std::size_t bound = 0;
  /// The quantifier skips the individuals in scope.
  bool other = false;

  [[nodiscard]] bool is_quantifier() const { return kind >= Kind::exists; }
};

[[nodiscard]] Formula atom(std::size_t predicate, std::vector<Term> terms = {});
[[nodiscard]] Formula equality(Term left, Term right);
[[nodiscard]] Formula joined(Formula::Kind kind, Formula left, Formula right);
[[nodiscard]] Formula quantified(Formula::Kind kind, Term variable, Formula body,
                                 std::size_t bound = 0);
[[nodiscard]] Formula operator!(Formula formula);
[[nodiscard]] Formula operator&(Formula left, Formula right);
[[nodiscard]] Formula operator|(Formula left, Formula right);
[[nodiscard]] Formula iff(Formula left, Formula right);

/// The constants and the free variables.
[[nodiscard]] std::set<Term> free_terms(const Formula& formula);
[[nodiscard]] std::vector<Term> free_variables(const Formula& formula);
[[nodiscard]] bool mentions(const Formula& formula, Role role, const Vocabulary& vocabulary);

/// The most individuals that nested quantifiers can ask for, beyond the free variables.
[[nodiscard]] std::size_t quantifier_depth(const Formula& formula);

/// In the native syntax, with every bracket written.
[[nodiscard]] std::string text_of(const Formula& formula, const Vocabulary& vocabulary);

}  // namespace oracle
