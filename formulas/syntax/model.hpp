// The syntax tree of a model file, with every name resolved.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "formulas/syntax/diagnostic.hpp"
#include "formulas/syntax/expression.hpp"
#include "formulas/syntax/formula.hpp"
#include "formulas/syntax/specification.hpp"

namespace aggcheck {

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

[[nodiscard]] bool has_functional_argument(const Predicate& predicate);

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
  /// From `#spec` lines, or from the lines of a net.
  Specification specification;
  /// How many statements stand above `#addition`. They are a base.
  std::optional<std::size_t> addition_from;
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
